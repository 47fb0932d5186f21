using System.Runtime.InteropServices;

namespace Inkblit;

/// <summary>A call that loads or saves. It keeps the warnings until native code has returned.</summary>
internal sealed unsafe class FileCall : IDisposable
{
    private readonly List<string> warnings = [];
    private readonly Action<string>? warn;
    private GCHandle user;

    public FileCall(string path, Action<string>? warn)
    {
        ArgumentNullException.ThrowIfNull(path);
        if (path.Contains('\0'))
        {
            throw new ArgumentException("The path has a null character.", nameof(path));
        }
        this.warn = warn;
        user = GCHandle.Alloc(warnings);
        Call = Call.Begin();
        Path = Call.Utf8(path);
    }

    public Call Call { get; }
    public byte* Path { get; }

    /// <summary>Without data, the file at the path is read.</summary>
    public ink_load_options* LoadOptions(ReadOnlyMemory<byte>? data) => Call.Copy(new ink_load_options
    {
        // An empty file needs an address too.
        data = data is null ? null : data.Value.IsEmpty ? Path : Call.Pin(data.Value),
        length = (nuint)data.GetValueOrDefault().Length,
        warn = &Keep,
        user = (void*)GCHandle.ToIntPtr(user),
        error = Call.Error,
    });

    public ink_save_options* SaveOptions() => Call.Copy(new ink_save_options
    {
        warn = &Keep,
        user = (void*)GCHandle.ToIntPtr(user),
        error = Call.Error,
    });

    public void Dispose()
    {
        user.Free();
        Call.Dispose();
        warnings.ForEach(warn ?? (message => System.Diagnostics.Trace.TraceWarning(message)));
    }

    [UnmanagedCallersOnly]
    private static void Keep(void* user, byte* message) =>
        ((List<string>)GCHandle.FromIntPtr((nint)user).Target!).Add(Marshal.PtrToStringUTF8((nint)message)!);
}
