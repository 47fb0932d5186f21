namespace Inkblit;

/// <summary>A colour argument: a palette index, an RGB value, or unset, which is the default.</summary>
public readonly record struct InkColor
{
    internal InkColor(uint bits) => Bits = bits;

    public bool IsIndex => INK_IS_INDEX(this);
    public bool IsRgb => INK_IS_RGB(this);

    /// <summary>The index, or 0xRRGGBB.</summary>
    public int Value => INK_COLOR_VALUE(this);

    internal uint Bits { get; }

    public static InkColor Index(int index) => INK_INDEX(Numbers.As<byte>(index));

    /// <summary>From 0xRRGGBB. The top byte is ignored, so an ARGB value will do.</summary>
    public static InkColor Rgb(int rrggbb) => INK_RGB(rrggbb);

    public static InkColor Rgb(byte r, byte g, byte b) => INK_RGB3(r, g, b);

    /// <summary>This many 255ths of the way from one RGB colour to another.</summary>
    public static InkColor Mix(InkColor from, InkColor to, byte amount) => ink_color_mix(from, to, amount);

    public override string ToString() => IsRgb ? $"#{Value:x6}" : IsIndex ? $"{Value}" : "unset";
}
