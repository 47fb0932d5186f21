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
    // A callback may make calls of its own, so they nest.
    [ThreadStatic]
    private static List<Call>? nest;
    [ThreadStatic]
    private static int depth;

    private readonly List<InkHandle> handles = [];
    private readonly List<MemoryHandle> pins = [];
    private readonly List<byte[]> outgrown = [];
    private readonly ink_error[] error = GC.AllocateArray<ink_error>(1, pinned: true);
    private byte[] scratch = GC.AllocateArray<byte>(4096, pinned: true);
    private int used;
    private bool drawing;
    private Callbacks? callbacks;

    /// <summary>This thread's innermost call.</summary>
    public static Call Current => nest![depth - 1];

    public static bool IsDrawing => depth > 0 && Current.drawing;

    public ink_error* Error => (ink_error*)Unsafe.AsPointer(ref error[0]);
    public Callbacks Callbacks => callbacks ??= new();

    public static Call Begin()
    {
        List<Call> calls = nest ??= [];
        if (depth == calls.Count)
        {
            calls.Add(new Call());
        }
        Call call = calls[depth++];
        call.Error->status = InkStatus.Ok;
        return call;
    }

    public static string Text(byte* utf8) => Marshal.PtrToStringUTF8((nint)utf8) ?? "";

    /// <summary>Also throws whatever a callback threw.</summary>
    public void Dispose()
    {
        pins.ForEach(pin => pin.Dispose());
        handles.ForEach(handle => handle.DangerousRelease());
        pins.Clear();
        handles.Clear();
        outgrown.Clear();
        used = 0;
        drawing = false;
        depth--;
        Callbacks? finished = callbacks;
        callbacks = null;
        finished?.Rethrow();
    }

    /// <summary>
    /// Throws for a failure, with the message in <see cref="Error"/>. For a call that writes none,
    /// the rule says what its arguments must be.
    /// </summary>
    public void Check(InkStatus status, string? rule = null)
    {
        if (status != InkStatus.Ok)
        {
            string message = Text(Error->status == status ? Error->message : ink_status_text(status));
            throw new InkException(status, status == InkStatus.Memory ? message : rule ?? message);
        }
    }

    /// <summary>Null, for what is static, needs no keeping.</summary>
    public void Keep(InkHandle? handle)
    {
        if (handle is not null)
        {
            handles.Add(handle.Acquire());
        }
    }

    public T* Use<T>([NotNull] InkHandle<T>? handle,
        [CallerArgumentExpression(nameof(handle))] string? name = null) where T : unmanaged
    {
        ArgumentNullException.ThrowIfNull(handle, name);
        Keep(handle);
        return handle.Address;
    }

    public T* Use<T>([NotNull] InkDescription<T>? description,
        [CallerArgumentExpression(nameof(description))] string? name = null) where T : unmanaged
    {
        ArgumentNullException.ThrowIfNull(description, name);
        Keep(description.Owner);
        return description.Address;
    }

    public ink_canvas* DrawOn(InkCanvas canvas)
    {
        drawing = true;
        return Use(canvas);
    }

    public T* UseOrNull<T>(InkHandle<T>? handle) where T : unmanaged =>
        handle is null ? null : Use(handle);

    public T* UseOrNull<T>(InkDescription<T>? description) where T : unmanaged =>
        description is null ? null : Use(description);

    public T** UseAll<T, THandle>(ReadOnlySpan<THandle> all) where T : unmanaged where THandle : InkHandle<T>?
    {
        var pointers = (T**)Allocate<nint>(all.Length);
        for (int i = 0; i < all.Length; i++)
        {
            pointers[i] = UseOrNull(all[i]);
        }
        return pointers;
    }

    public T* Pin<T>(ReadOnlyMemory<T> memory) where T : unmanaged
    {
        if (memory.IsEmpty)
        {
            return null;
        }
        pins.Add(memory.Pin());
        return (T*)pins[^1].Pointer;
    }

    /// <summary>For an array whose length C takes on trust.</summary>
    public byte* PinExactly(ReadOnlyMemory<byte> memory, int length,
        [CallerArgumentExpression(nameof(memory))] string? name = null) =>
        memory.IsEmpty || memory.Length == length
            ? Pin(memory)
            : throw new ArgumentException($"{name} has {memory.Length} bytes, not {length}.");

    /// <summary>An empty file has an address too, since null means that there is none.</summary>
    public byte* PinFile(byte[]? file) => file is [] ? Allocate<byte>(1) : Pin<byte>(file);

    /// <summary>Room for <paramref name="count"/> values, not zeroed. Null for none.</summary>
    public T* Allocate<T>(int count) where T : unmanaged
    {
        if (count == 0)
        {
            return null;
        }
        int bytes = checked((count * sizeof(T)) + 7) & ~7;
        if (bytes > scratch.Length - used)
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

    public byte* Utf8(ReadOnlySpan<char> text, [CallerArgumentExpression(nameof(text))] string? name = null)
    {
        if (text.Contains('\0'))
        {
            throw new ArgumentException("A null character would cut the text short.", name);
        }
        int room = Encoding.UTF8.GetMaxByteCount(text.Length);
        byte* bytes = Allocate<byte>(room + 1);
        bytes[Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, room))] = 0;
        return bytes;
    }

    public byte* Utf8(string text, [CallerArgumentExpression(nameof(text))] string? name = null) =>
        Utf8((text ?? throw new ArgumentNullException(name)).AsSpan(), name);

    public byte* Utf8OrNull(string? text, [CallerArgumentExpression(nameof(text))] string? name = null) =>
        text is null ? null : Utf8(text, name);
}
