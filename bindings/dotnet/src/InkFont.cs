namespace Inkblit;

/// <summary>A bitmap font.</summary>
public sealed unsafe class InkFont : InkHandle<ink_font>, IInkArt
{
    /// <summary>Copies a sheet or one-bit glyphs.</summary>
    public InkFont(in InkFontOptions options)
    {
        using var call = Call.Begin();
        ink_font* made;
        call.Check(ink_font_create(&made, options.ToNative(call)));
        Pointer = made;
    }

    private InkFont(ink_font* native) : base(native)
    {
    }

    /// <summary>Loads a BMFont or a BDF; or a .ch8 or a picture, which the grid describes.</summary>
    public static InkFont Load(string path, in InkFontOptions grid = default, in InkLoadOptions options = default)
    {
        using var call = Call.Begin();
        ink_font* made;
        call.Check(ink_font_load(&made, call.Utf8(path), grid.ToNative(call), options.ToNative(call)));
        return new(made);
    }

    void IInkArt.AddColors(Call call, ink_palette_builder* builder) =>
        ink_palette_builder_add_font(builder, call.Use(this));

    private protected override void Destroy() => ink_font_destroy(Address);
}

public unsafe partial record struct InkTextStyle
{
    /// <summary>The rectangle that the text would fill if drawn at 0, 0, before any transform.</summary>
    public readonly InkRect Measure(ReadOnlySpan<char> text, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        return ink_measure_styled_text(call.Utf8(text), ToNative(call), paint.ToNative(call));
    }

    /// <summary>The characters that <see cref="Reveal"/> counts: all but the markup.</summary>
    public readonly int CountCharacters(ReadOnlySpan<char> text)
    {
        using var call = Call.Begin();
        return (int)ink_text_length(call.Utf8(text), ToNative(call));
    }
}
