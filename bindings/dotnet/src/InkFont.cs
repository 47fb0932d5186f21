namespace Inkblit;

/// <summary>A bitmap font.</summary>
public sealed unsafe class InkFont : InkHandle<ink_font>
{
    /// <summary>Copies a grid of glyphs. Without characters, they run on from the space.</summary>
    public InkFont(InkSurface sheet, int glyphWidth = 8, int glyphHeight = 8, string? characters = null,
        bool proportional = false, InkColor key = default)
    {
        using var call = Call.Begin();
        var options = new ink_font_options
        {
            sheet = call.Use(sheet),
            glyph_width = glyphWidth,
            glyph_height = glyphHeight,
            characters = characters is null ? null : call.Utf8(characters),
            proportional = proportional ? 1 : 0,
            key = key,
            error = call.Error,
        };
        ink_font* made;
        call.Check(ink_font_create(&made, &options));
        Pointer = made;
    }

    /// <summary>Takes over a font that a call of <see cref="Ink"/> made.</summary>
    public InkFont(ink_font* native) => Pointer = native;

    /// <summary>Loads a font file. Given data, the path only names it.</summary>
    public static InkFont Load(string path, ReadOnlyMemory<byte>? data = null, Action<string>? warn = null)
    {
        using var file = new FileCall(path, warn);
        ink_font* made;
        file.Call.Check(ink_font_load(&made, file.Path, null, file.LoadOptions(data)));
        return new InkFont(made);
    }

    private protected override void Destroy(ink_font* native) => ink_font_destroy(native);
}

/// <summary>How a text looks. The default is the built-in 8x8 font, in white.</summary>
public unsafe record struct InkTextStyle
{
    public InkFont? Font { get; set; }
    /// <summary>Of the font's light pixels. Default: the font's own colours, or white.</summary>
    public InkColor Color { get; set; }
    /// <summary>Wraps lines to this many pixels. Default: only at a newline.</summary>
    public int Width { get; set; }
    /// <summary>Of each line within the width; without one, on x.</summary>
    public InkAlign Align { get; set; }
    public int LetterSpacing { get; set; }
    public int LineSpacing { get; set; }
    public InkColor Outline { get; set; }
    public InkColor Shadow { get; set; }
    /// <summary>Default: 1, 1.</summary>
    public InkPoint ShadowOffset { get; set; }
    /// <summary>"[#ff8000]" or "[12]" in the text changes the colour, and "[]" changes it back.</summary>
    public bool Markup { get; set; }
    /// <summary>Shows only this many characters, in their final places.</summary>
    public int? Reveal { get; set; }

    /// <summary>The rectangle that the text would fill if drawn at 0, 0, before any transform.</summary>
    public readonly InkRect Measure(ReadOnlySpan<char> text, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        return ink_measure_styled_text(call.Utf8(text), ToNative(call), paint.ToNative(call));
    }

    internal readonly ink_text_style* ToNative(Call call) => call.Copy(new ink_text_style
    {
        font = call.UseOrNull(Font),
        color = Color,
        width = Width,
        align = Align,
        letter_spacing = LetterSpacing,
        line_spacing = LineSpacing,
        outline = Outline,
        shadow = Shadow,
        shadow_offset = ShadowOffset,
        markup = Markup ? 1 : 0,
        reveal = Reveal is int count ? INK_REVEAL(Math.Clamp(count, 0, 1 << 29)) : 0,
    });
}
