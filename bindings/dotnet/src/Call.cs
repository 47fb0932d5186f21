using System.Buffers;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Inkblit;

/// <summary>
/// Turns the arguments of one native call into pointers, which stay valid until it is disposed.
/// Each thread reuses its instances, so that a frame allocates nothing.
/// </summary>
internal sealed unsafe class Call : IDisposable
{
    [ThreadStatic]
    private static Stack<Call>? idle;

    private readonly List<SafeHandle> handles = [];
    private readonly List<MemoryHandle> pins = [];
    private readonly List<byte[]> outgrown = [];
    private readonly ink_error[] error = GC.AllocateArray<ink_error>(1, pinned: true);
    private byte[] scratch = GC.AllocateArray<byte>(16384, pinned: true);
    private int used;

    public ink_error* Error => (ink_error*)Unsafe.AsPointer(ref error[0]);

    public static Call Begin()
    {
        idle ??= new();
        Call call = idle.Count > 0 ? idle.Pop() : new Call();
        call.Error->status = InkStatus.Ok;
        return call;
    }

    public void Dispose()
    {
        pins.ForEach(pin => pin.Dispose());
        handles.ForEach(handle => handle.DangerousRelease());
        pins.Clear();
        handles.Clear();
        outgrown.Clear();
        used = 0;
        idle!.Push(this);
    }

    /// <summary>Throws for a failure, with the message in <see cref="Error"/> if it has one.</summary>
    public void Check(InkStatus status)
    {
        if (status != InkStatus.Ok)
        {
            byte* message = Error->status == status ? Error->message : ink_status_text(status);
            throw new InkException(status, Marshal.PtrToStringUTF8((nint)message));
        }
    }

    public T* Use<T>([NotNull] InkHandle<T>? handle,
        [CallerArgumentExpression(nameof(handle))] string? name = null) where T : unmanaged
    {
        ArgumentNullException.ThrowIfNull(handle, name);
        bool added = false;
        handle.DangerousAddRef(ref added);
        handles.Add(handle);
        return handle.Pointer;
    }

    public T* UseOrNull<T>(InkHandle<T>? handle) where T : unmanaged =>
        handle is null ? null : Use(handle);

    public T* Pin<T>(ReadOnlyMemory<T> memory) where T : unmanaged
    {
        if (memory.IsEmpty)
        {
            return null;
        }
        pins.Add(memory.Pin());
        return (T*)pins[^1].Pointer;
    }

    /// <summary>Room for <paramref name="count"/> values, not zeroed.</summary>
    public T* Allocate<T>(int count) where T : unmanaged
    {
        int bytes = checked((count * sizeof(T)) + 7) & ~7;
        if (bytes >= scratch.Length - used)
        {
            outgrown.Add(scratch);
            scratch = GC.AllocateArray<byte>(checked(2 * (scratch.Length + bytes)), pinned: true);
            used = 0;
        }
        used += bytes;
        return (T*)Unsafe.AsPointer(ref scratch[used - bytes]);
    }

    public T* Copy<T>(in T value) where T : unmanaged
    {
        T* copy = Allocate<T>(1);
        *copy = value;
        return copy;
    }

    public T* CopyOrNull<T>(in T? value) where T : unmanaged =>
        value.HasValue ? Copy(value.GetValueOrDefault()) : null;

    public byte* Utf8(ReadOnlySpan<char> text)
    {
        int room = Encoding.UTF8.GetMaxByteCount(text.Length);
        byte* bytes = Allocate<byte>(room + 1);
        bytes[Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, room))] = 0;
        return bytes;
    }
}
