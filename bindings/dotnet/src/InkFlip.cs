namespace Inkblit;

/// <summary>The eight orientations. Transposing comes first, then the mirrors.</summary>
[Flags]
public enum InkFlip
{
    None = 0,
    X = INK_FLIP_X,
    Y = INK_FLIP_Y,
    Diagonal = INK_FLIP_DIAGONAL,
    /// <summary>Clockwise.</summary>
    Rotate90 = INK_ROTATE_90,
    Rotate180 = INK_ROTATE_180,
    Rotate270 = INK_ROTATE_270,
}
