// What a level editor shows: a NES screen straight from its bytes, with the area under the pointer
// highlighted and some of its sprites flashing. docs/csharp.md says how to run it.
using Inkblit;

static byte[] Read(string name) => File.ReadAllBytes(Path.Combine(AppContext.BaseDirectory, name));

// In an editor, these would be slices of the ROM.
var nes = new InkNes { Chr = Read("castle.chr"), Nametables = Read("castle.nam"), Palette = Read("castle.pal") };

// The background holds the NES's colour numbers, so a highlight is only another palette.
using InkPalette colors = nes.CreatePalette();
using var bright = new InkPalette();
bright.SetBrightened(colors, 96);
using var background = new InkSurface(InkNes.Width, InkNes.Height, InkFormat.Index8, colors);

// Four tiles make a ghost of values 0 to 3. Each sprite's bank picks one of the sub-palettes.
using InkPalette subpalettes = nes.CreatePalette(nes.Palette);
using var sheet = new InkCanvas(16, 16, InkFormat.Index8, subpalettes);
sheet.DrawChr(Read("ghost.chr"), columns: 2, 0, 0);
InkRect ghost = new(0, 0, 16, 16);
InkSprite[] ghosts =
[
    new(96, 140, ghost, paint: 0, bank: 12),
    new(120, 132, ghost, paint: 1, bank: 12),
    new(144, 140, ghost, paint: 0, bank: 8, InkFlip.X),
    new(168, 100, ghost, paint: 2, bank: 8, InkFlip.X),
    new(224, 124, ghost, paint: 0, bank: 4, InkFlip.X),
];
InkPaint plain = new() { Key = InkColor.Index(0) };
InkPaint[] paints =
[
    plain,
    plain with { Flash = InkColor.Rgb(0xffffff) },
    plain with { Flash = InkColor.Rgb(0xff4020) },
];

using var canvas = new InkCanvas(InkNes.Width, InkNes.Height, InkFormat.Bgrx32);
using var window = new InkSurface(InkNes.Width * 2, InkNes.Height * 2, InkFormat.Bgrx32);

DrawFrame(pointer: new(52, 122));
window.Save(args.FirstOrDefault("screen.png"));

// This allocates nothing.
void DrawFrame(InkPoint pointer)
{
    nes.Render(background);
    canvas.Draw(background, 0, 0);

    // One attribute byte covers 32x32 pixels.
    InkRect area = new(pointer.X & ~31, pointer.Y & ~31, 32, 32);
    canvas.Draw(background, area, area.X, area.Y, new() { Palette = bright });
    canvas.DrawRect(area, InkColor.Rgb(0xffd060));
    canvas.DrawSprites(sheet.Target, ghosts, paints);

    Span<char> label = stackalloc char[32];
    if (nes.Pick(pointer.X, pointer.Y) is InkNesHit hit
        && label.TryWrite($"Tile ${hit.Tile:X2}, palette {hit.Subpalette}", out int length))
    {
        canvas.DrawText(label[..length], 8, 224, new() { Outline = InkColor.Rgb(0) });
    }
    canvas.Present(window, new() { Scale = 2 });
}
