using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

namespace Inkblit;

/// <summary>
/// A native object. It is destroyed once it has been disposed or collected and no other object
/// uses it, so objects may be disposed in any order. A part of another object, such as a map's
/// image, lasts as long as its owner, and disposing it does nothing.
/// </summary>
public abstract unsafe class InkHandle : SafeHandle
{
    private readonly List<InkHandle> held = [];
    private Dictionary<(Type, nint), object>? parts;
    private volatile bool disposed;

    private protected InkHandle(InkHandle? owner) : base(0, ownsHandle: owner is null) =>
        Root = owner?.Root ?? this;

    public override bool IsInvalid => handle == 0;

    /// <summary>The object whose destruction frees this one.</summary>
    internal InkHandle Root { get; }

    internal bool IsDisposed => Root.disposed;

    /// <summary>Keeps the object from being destroyed until the result is released.</summary>
    internal InkHandle Acquire()
    {
        ObjectDisposedException.ThrowIf(IsDisposed, Root);
        bool added = false;
        Root.DangerousAddRef(ref added);
        return Root;
    }

    /// <summary>The one wrapper of something that this object owns. Only the first use allocates.</summary>
    internal T? Part<T>(void* native) where T : class, IPart<T>
    {
        if (native == null)
        {
            return null;
        }
        using var call = Call.Begin();
        call.Keep(this);
        Dictionary<(Type, nint), object> known = LazyInitializer.EnsureInitialized(ref Root.parts, () => []);
        lock (known)
        {
            (Type, nint) key = (typeof(T), (nint)native);
            return (T)(known.GetValueOrDefault(key) ?? (known[key] = T.Of(Root, native)));
        }
    }

    /// <summary>The parts in a linked list.</summary>
    internal ImmutableArray<T> Parts<T>(void* first, Func<nint, nint> next) where T : class, IPart<T>
    {
        using var call = Call.Begin();
        call.Keep(this);
        ImmutableArray<T>.Builder all = ImmutableArray.CreateBuilder<T>();
        for (nint each = (nint)first; each != 0; each = next(each))
        {
            all.Add(Part<T>((void*)each)!);
        }
        return all.DrainToImmutable();
    }

    /// <summary>Keeps another object, which the present call uses, until this one is destroyed.</summary>
    private protected void Hold(InkHandle? other)
    {
        if (other is not null)
        {
            bool added = false;
            other.Root.DangerousAddRef(ref added);
            held.Add(other.Root);
        }
    }

    private protected abstract void Destroy();

    protected sealed override void Dispose(bool disposing)
    {
        disposed = true;
        base.Dispose(disposing);
    }

    protected sealed override bool ReleaseHandle()
    {
        Destroy();
        held.ForEach(other => other.DangerousRelease());
        return true;
    }
}

/// <summary>A native object of one type.</summary>
public abstract unsafe class InkHandle<T> : InkHandle where T : unmanaged
{
    private protected InkHandle(T* native = null, InkHandle? owner = null) : base(owner) => Pointer = native;

    /// <summary>For the calls of <see cref="Ink"/>. Keep this object alive while they run.</summary>
    [SuppressMessage("Naming", "CA1720", Justification = "It is one.")]
    public T* Pointer
    {
        get
        {
            ObjectDisposedException.ThrowIf(IsDisposed, Root);
            return Address;
        }
        private protected set => SetHandle((nint)value);
    }

    /// <summary>The pointer, unchecked.</summary>
    internal T* Address => (T*)handle;
}

/// <summary>A wrapper of something that another object owns.</summary>
internal unsafe interface IPart<TSelf> where TSelf : IPart<TSelf>
{
    static abstract TSelf Of(InkHandle owner, void* native);
}
