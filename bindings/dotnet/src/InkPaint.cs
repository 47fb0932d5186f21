using System.Buffers.Binary;

namespace Inkblit;

/// <summary>
/// How a source texel becomes a colour, and where it lands. The default draws the source as it is.
/// In each group the members are in the order in which they act.
/// </summary>
public unsafe record struct InkPaint
{
    /// <summary>Texels of this colour are dropped.</summary>
    public InkColor Key { get; set; }
    /// <summary>Further indices to drop.</summary>
    public ReadOnlyMemory<byte> Keys { get; set; }
    /// <summary>The first pair that matches a texel replaces it.</summary>
    public ReadOnlyMemory<InkSwap> Swaps { get; set; }
    /// <summary>Where to look indices up. Default: the source's, else the target's.</summary>
    public InkPalette? Palette { get; set; }
    /// <summary>Added to each index before that, modulo 256.</summary>
    public int Bank { get; set; }
    /// <summary>Rotates the palette's cycles now, as presenting would later.</summary>
    public uint Tick { get; set; }
    /// <summary>What black and white become.</summary>
    public InkRamp Ramp { get; set; }
    /// <summary>One solid colour. It overrides the ramp.</summary>
    public InkColor Flash { get; set; }
    /// <summary>Multiplies the colour.</summary>
    public InkColor Light { get; set; }
    /// <summary>Held to the range from 0 to 255, the default.</summary>
    public int? Opacity { get; set; }
    public InkBlend Blend { get; set; }
    /// <summary>On an indexed target, 256x256 results by source and target index.</summary>
    public ReadOnlyMemory<byte> BlendTable { get; set; }

    public InkFlip Flip { get; set; }
    /// <summary>The size at which each sprite, tile or glyph is drawn. Default: its own.</summary>
    public (int Width, int Height) Size { get; set; }
    /// <summary>The point that stays in place. Default: the centre, or 0, 0 with a matrix.</summary>
    public (float X, float Y)? Pivot { get; set; }
    public (float X, float Y)? Zoom { get; set; }
    /// <summary>Degrees, clockwise.</summary>
    public float Angle { get; set; }
    public InkMatrix? Matrix { get; set; }
    /// <summary>Added to the draw's x and y, for places between pixels.</summary>
    public (float X, float Y) Offset { get; set; }
    /// <summary>Repeats the picture without end.</summary>
    public (bool X, bool Y) Wrap { get; set; }
    /// <summary>Blocks of this side each show one texel.</summary>
    public int Mosaic { get; set; }
    public InkEffects? Effects { get; set; }

    /// <summary>Only pixels whose bit is 1 are drawn: 8x8, from the top bit at the top left.</summary>
    public ulong? Pattern { get; set; }
    /// <summary>For the pixels whose bit is 0.</summary>
    public InkColor PatternColor { get; set; }
    /// <summary>An indexed surface. Only pixels where it is not 0 are drawn.</summary>
    public InkSurface? Stencil { get; set; }
    /// <summary>Draws where the stencil holds one of these instead.</summary>
    public ReadOnlyMemory<byte> StencilIndices { get; set; }
    public bool StencilInverted { get; set; }
    /// <summary>For the pixels beside, above and below what is drawn.</summary>
    public InkColor Outline { get; set; }

    /// <summary>Like Ink, Paper and Blink, this acts only on a canvas with cells.</summary>
    public InkRole Role { get; set; }
    public InkColor Ink { get; set; }
    public InkColor Paper { get; set; }
    public InkBlink Blink { get; set; }

    /// <summary>An ordered dither in which this many of the 64 bits are 1.</summary>
    public static ulong PatternLevel(int level) =>
        BinaryPrimitives.ReadUInt64BigEndian(new ReadOnlySpan<byte>(ink_pattern_level(level), 8));

    internal static ink_paint** ToNative(Call call, ReadOnlySpan<InkPaint> paints, bool effects)
    {
        var pointers = (ink_paint**)call.Allocate<nint>(paints.Length);
        for (int i = 0; i < paints.Length; i++)
        {
            pointers[i] = paints[i].ToNative(call, effects);
        }
        return pointers;
    }

    internal readonly ink_paint* ToNative(Call call, bool effects = true)
    {
        if (BlendTable.Length is not (0 or 65536))
        {
            throw new ArgumentException($"BlendTable has {BlendTable.Length} bytes, not 65536.");
        }
        return call.Copy(new ink_paint
        {
            key = Key,
            keys = call.Pin(Keys),
            key_count = (uint)Keys.Length,
            swaps = call.Pin(Swaps),
            swap_count = (uint)Swaps.Length,
            palette = call.UseOrNull(Palette),
            bank = Bank,
            tick = Tick,
            ramp = Ramp,
            flash = Flash,
            light = Light,
            opacity = Opacity is int alpha ? ink_opacity(alpha) : 0,
            blend = Blend,
            blend_table = call.Pin(BlendTable),
            flip = (uint)Flip,
            width = Size.Width,
            height = Size.Height,
            pivot = Pair(Pivot),
            zoom = Pair(Zoom),
            angle = Angle,
            matrix = call.CopyOrNull(Matrix),
            offset_x = Offset.X,
            offset_y = Offset.Y,
            wrap_x = Wrap.X ? 1 : 0,
            wrap_y = Wrap.Y ? 1 : 0,
            mosaic = Mosaic,
            effects = effects && Effects is not null ? Effects.ToNative(call) : null,
            pattern = Pattern is ulong rows ? (byte*)call.Copy(BinaryPrimitives.ReverseEndianness(rows)) : null,
            pattern_color = PatternColor,
            stencil = call.UseOrNull(Stencil),
            stencil_indices = call.Pin(StencilIndices),
            stencil_index_count = (uint)StencilIndices.Length,
            stencil_inverted = StencilInverted ? 1 : 0,
            outline = Outline,
            role = Role,
            ink = Ink,
            paper = Paper,
            blink = Blink,
        });
    }

    private static ink_pair Pair((float X, float Y)? pair) =>
        pair is var (x, y) ? new ink_pair { x = x, y = y, is_set = 1 } : default;
}

/// <summary>
/// Effects by line, by column and by tile. Make one, and change its arrays between frames. Those
/// for lines have an entry for each line of the target from the top, and must be of one length.
/// </summary>
public sealed unsafe class InkEffects
{
    /// <summary>Floors, roads and barrels. Later lines are not drawn.</summary>
    public ReadOnlyMemory<InkLine> LineTransforms { get; set; }
    /// <summary>Each line looks this many pixels further right and down.</summary>
    public ReadOnlyMemory<InkPoint> LineScroll { get; set; }
    /// <summary>Each adds its bank to the paint's, and replaces the colouring that it sets.</summary>
    public ReadOnlyMemory<InkPaint> LinePaints { get; set; }
    public ReadOnlyMemory<InkColor> LineLights { get; set; }

    /// <summary>Each column is read this many texels further down. The entries repeat.</summary>
    public ReadOnlyMemory<int> ColumnScroll { get; set; }
    /// <summary>In texels. Default: a tile's, or 1.</summary>
    public ushort ColumnWidth { get; set; }

    /// <summary>The tile to show for each tile of a map, which animates them.</summary>
    public ReadOnlyMemory<ushort> Tiles { get; set; }
    /// <summary>Draws only the cells of a map that have all of these flags.</summary>
    public byte WithFlags { get; set; }
    /// <summary>Draws only the cells of a map that have none of these flags.</summary>
    public byte WithoutFlags { get; set; }

    internal ink_effects* ToNative(Call call) => call.Copy(new ink_effects
    {
        line_count = (nuint)Common(Common(LineTransforms.Length, LineScroll.Length),
            Common(LinePaints.Length, LineLights.Length)),
        line_transforms = call.Pin(LineTransforms),
        line_scroll = call.Pin(LineScroll),
        line_paints = LinePaints.IsEmpty ? null : InkPaint.ToNative(call, LinePaints.Span, effects: false),
        line_lights = call.Pin(LineLights),
        column_scroll = call.Pin(ColumnScroll),
        column_count = (nuint)ColumnScroll.Length,
        column_width = ColumnWidth,
        tiles = call.Pin(Tiles),
        tile_count = (nuint)Tiles.Length,
        with_flags = WithFlags,
        without_flags = WithoutFlags,
    });

    private static int Common(int a, int b) => a == 0 || b == 0 || a == b
        ? Math.Max(a, b)
        : throw new ArgumentException($"One array of the effects has {a} lines, and another {b}.");
}
