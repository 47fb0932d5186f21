using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

// Every native signature is blittable, and a bool is C's one byte.
[assembly: DisableRuntimeMarshalling]

namespace Inkblit;

/// <summary>
/// A native object. It is destroyed once it has been disposed or collected and no other object
/// uses it, so objects may be disposed in any order.
/// </summary>
public abstract unsafe class InkHandle<T> : SafeHandle where T : unmanaged
{
    private readonly List<SafeHandle> held = [];

    private protected InkHandle() : base(0, ownsHandle: true)
    {
    }

    public override bool IsInvalid => handle == 0;

    /// <summary>For the calls of <see cref="Ink"/>. Keep this object alive while they run.</summary>
    [System.Diagnostics.CodeAnalysis.SuppressMessage("Naming", "CA1720", Justification = "It is one.")]
    public T* Pointer
    {
        get
        {
            ObjectDisposedException.ThrowIf(IsClosed, this);
            return (T*)handle;
        }
        private protected set => SetHandle((nint)value);
    }

    private protected abstract void Destroy(T* native);

    /// <summary>Keeps another object from being destroyed before this one.</summary>
    private protected void Hold(SafeHandle? other)
    {
        if (other is not null)
        {
            bool added = false;
            other.DangerousAddRef(ref added);
            held.Add(other);
        }
    }

    private protected void LetGo(SafeHandle? other)
    {
        if (other is not null && held.Remove(other))
        {
            other.DangerousRelease();
        }
    }

    protected sealed override bool ReleaseHandle()
    {
        Destroy((T*)handle);
        held.ForEach(other => other.DangerousRelease());
        return true;
    }
}

/// <summary>A call that the library refused or could not do, with its explanation.</summary>
public sealed class InkException(InkStatus status, string? message) : Exception(message)
{
    public InkStatus Status { get; } = status;
}
