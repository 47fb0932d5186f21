namespace Inkblit;

/// <summary>Bytes for a program to include.</summary>
public static unsafe class InkData
{
    /// <summary>Saves bytes as they are, or as C or assembler source, by default as the extension says.</summary>
    public static void Save(ReadOnlySpan<byte> bytes, string path, in InkDataOptions data = default,
        in InkSaveOptions options = default)
    {
        using var call = Call.Begin();
        fixed (byte* first = bytes)
        {
            call.Check(ink_data_save(first, (nuint)bytes.Length, call.Utf8(path), data.ToNative(call),
                options.ToNative(call)));
        }
    }
}

public unsafe partial record struct InkDataOptions
{
    private readonly ink_constant* ConstantsToNative(Call call)
    {
        ink_constant* constants = call.Allocate<ink_constant>(Constants.Length);
        for (int i = 0; i < Constants.Length; i++)
        {
            (string name, int value) = Constants.Span[i];
            constants[i] = new() { name = call.Utf8(name), value = Numbers.As<nuint>(value) };
        }
        return constants;
    }
}
