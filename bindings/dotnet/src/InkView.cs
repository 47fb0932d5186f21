namespace Inkblit;

/// <summary>How a canvas is shown in a window. None of it needs a redraw.</summary>
public unsafe record struct InkView
{
    /// <summary>In place of the target's.</summary>
    public InkPalette? Palette { get; set; }
    /// <summary>One for each line of the target, from the top. Null leaves a line as it is.</summary>
    public ReadOnlyMemory<InkPalette?> LinePalettes { get; set; }
    /// <summary>Shows each cell's ink and paper, if the canvas has cells.</summary>
    public bool Clash { get; set; }
    /// <summary>The frame number, which drives palette cycling and blinking cells.</summary>
    public uint Tick { get; set; }
    /// <summary>Whole-number enlargement. Default: 1.</summary>
    public int Scale { get; set; }
    /// <summary>Where the picture goes in the window. A width and height replace the scale.</summary>
    public InkRect Area { get; set; }
    /// <summary>Fills the rest of the window. Default: leave it as it is.</summary>
    public InkColor Border { get; set; }
    /// <summary>What the window fades to. Default: black.</summary>
    public InkColor Fade { get; set; }
    /// <summary>0 to 255.</summary>
    public int FadeAmount { get; set; }
    /// <summary>How far the lower half of each line is darkened, 0 to 255.</summary>
    public int Scanlines { get; set; }

    internal readonly ink_view* ToNative(Call call)
    {
        ReadOnlySpan<InkPalette?> palettes = LinePalettes.Span;
        var lines = (ink_palette**)call.Allocate<nint>(palettes.Length);
        for (int y = 0; y < palettes.Length; y++)
        {
            lines[y] = call.UseOrNull(palettes[y]);
        }
        return call.Copy(new ink_view
        {
            palette = call.UseOrNull(Palette),
            line_palettes = lines,
            line_palette_count = (nuint)palettes.Length,
            clash = Clash ? 1 : 0,
            tick = Tick,
            scale = Scale,
            x = Area.X,
            y = Area.Y,
            width = Area.Width,
            height = Area.Height,
            border = Border,
            fade = Fade,
            fade_amount = FadeAmount,
            scanlines = Scanlines,
        });
    }
}
