using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Inkblit;

/// <summary>
/// The delegates of one call, as C functions. The library calls them on the calling thread. An
/// exception cannot pass through C, so the first is kept until the call has returned.
/// </summary>
internal sealed unsafe class Callbacks
{
    private Action<InkChange, string>? warn;
    private Action<string>? onRead;
    private Func<string, byte[]?>? fetch;
    private Action<string, byte[]>? store;
    private Func<float, bool>? progress;
    private ExceptionDispatchInfo? thrown;

    private static Callbacks Current => Call.Current.Callbacks;

    public static delegate* unmanaged<void*, delegate* unmanaged<void*, nuint, void>, void*, nuint, void>
        Parallel(bool wanted) => wanted ? &RunTasks : null;

    public delegate* unmanaged<void*, byte*, void> Warn(Action<string>? given)
    {
        warn = given is null ? null : (_, message) => given(message);
        return &HearWarning;
    }

    public delegate* unmanaged<void*, InkChange, byte*, void> Warn(Action<InkChange, string>? given)
    {
        warn = given;
        return &HearChange;
    }

    public delegate* unmanaged<void*, byte*, void> OnRead(Action<string>? given) =>
        (onRead = given) is null ? null : &HearRead;

    public delegate* unmanaged<void*, byte*, void**, nuint*, bool> Fetch(Func<string, byte[]?>? given) =>
        (fetch = given) is null ? null : &FetchFile;

    public delegate* unmanaged<void*, byte*, void*, nuint, bool> Store(Action<string, byte[]>? given) =>
        (store = given) is null ? null : &StoreFile;

    public delegate* unmanaged<void*, float, bool> Progress(Func<float, bool>? given) =>
        (progress = given) is null ? null : &HearProgress;

    public void Rethrow() => thrown?.Throw();

    private static bool Ask(Func<Callbacks, bool> callback)
    {
        Callbacks current = Current;
        try
        {
            return current.thrown is null && callback(current);
        }
        catch (Exception exception)
        {
            current.thrown = ExceptionDispatchInfo.Capture(exception);
            return false;
        }
    }

    private static bool Tell(Action<Callbacks> callback) => Ask(current =>
    {
        callback(current);
        return true;
    });

    private static void PrintWarning(InkChange change, string message) =>
        Console.Error.WriteLine($"inkblit: warning: {message}");

    [UnmanagedCallersOnly]
    private static void HearWarning(void* user, byte* message) =>
        Tell(current => (current.warn ?? PrintWarning)(InkChange.Other, Call.Text(message)));

    [UnmanagedCallersOnly]
    private static void HearChange(void* user, InkChange change, byte* message) =>
        Tell(current => (current.warn ?? PrintWarning)(change, Call.Text(message)));

    [UnmanagedCallersOnly]
    private static void HearRead(void* user, byte* path) => Tell(current => current.onRead!(Call.Text(path)));

    [UnmanagedCallersOnly]
    private static bool HearProgress(void* user, float done) => Ask(current => current.progress!(done));

    [UnmanagedCallersOnly]
    private static bool FetchFile(void* user, byte* path, void** data, nuint* length) => Ask(current =>
    {
        byte[]? file = current.fetch!(Call.Text(path));
        *data = Call.Current.PinFile(file);
        *length = (nuint)(file?.Length ?? 0);
        return file is not null;
    });

    [UnmanagedCallersOnly]
    private static bool StoreFile(void* user, byte* path, void* data, nuint length) =>
        Tell(current => current.store!(Call.Text(path), new Span<byte>(data, checked((int)length)).ToArray()));

    [UnmanagedCallersOnly]
    private static void RunTasks(void* user, delegate* unmanaged<void*, nuint, void> task, void* context,
        nuint count) =>
        System.Threading.Tasks.Parallel.For(0, (long)count, index => task(context, (nuint)index));
}
