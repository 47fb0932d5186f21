using System.Globalization;

namespace Inkblit;

/// <summary>A colour argument: a palette index, an RGB value, or unset, which is the default.</summary>
public readonly record struct InkColor
{
    private const uint IndexTag = 0x01000000, RgbTag = 0x02000000, ValueBits = 0xFFFFFF;
    private readonly uint bits;

    private InkColor(uint bits) => this.bits = bits;

    public bool IsIndex => (bits & ~ValueBits) == IndexTag;
    public bool IsRgb => (bits & ~ValueBits) == RgbTag;

    /// <summary>The index, or 0xRRGGBB.</summary>
    public int Value => (int)(bits & ValueBits);

    public static InkColor Index(int index) => new(IndexTag | (byte)index);

    /// <summary>From 0xRRGGBB. The top byte is ignored, so an ARGB value will do.</summary>
    public static InkColor Rgb(int rrggbb) => new(RgbTag | ((uint)rrggbb & ValueBits));

    public static InkColor Rgb(byte r, byte g, byte b) => Rgb((r << 16) | (g << 8) | b);

    public override string ToString() =>
        IsRgb ? $"#{Value:x6}" : IsIndex ? Value.ToString(CultureInfo.InvariantCulture) : "unset";
}

/// <summary>The eight orientations. Transposing comes first, then the mirrors.</summary>
[Flags]
public enum InkFlip : ushort
{
    None = 0,
    X = (ushort)INK_FLIP_X,
    Y = (ushort)INK_FLIP_Y,
    Diagonal = (ushort)INK_FLIP_DIAGONAL,
    Rotate90 = Diagonal | X,
    Rotate180 = X | Y,
    Rotate270 = Diagonal | Y,
}

/// <summary>
/// One sprite of a batch: a frame of the source, and its place in the batch's paints. Its bank is
/// added to the paint's.
/// </summary>
public record struct InkSprite(
    int X, int Y, InkRect Frame, int Paint = 0, short Bank = 0, InkFlip Flip = InkFlip.None);

/// <summary>A cell of a tilemap. Its bank is added to the paint's.</summary>
public readonly record struct InkMapCell
{
    private readonly ushort tile;
    private readonly byte bank, flip;

    public InkMapCell(int tile, int bank = 0, InkFlip flip = InkFlip.None) =>
        (this.tile, this.bank, this.flip) = (checked((ushort)tile), (byte)bank, (byte)flip);

    public static InkMapCell Empty => new(INK_NO_TILE);

    public int Tile => tile;
    public int Bank => bank;
    public InkFlip Flip => (InkFlip)flip;
}
