using System.Text;

namespace Inkblit.Tests;

/// <summary>Converting, checking, packing and editing.</summary>
internal static class MachineTests
{
    public static void ConvertingIsTheSameOnAnyThreads()
    {
        using InkSurface picture = Gradient();
        List<float> progress = [];
        using var palette = InkPalette.Convert([picture], new() { Colors = 4 });
        var options = new InkConvertOptions { Palette = palette, Dither = InkDither.Diffusion };
        using InkSurface alone = picture.Convert(options);
        using InkSurface shared = picture.Convert(options with
        {
            Parallel = true,
            Progress = done =>
            {
                progress.Add(done);
                return true;
            },
        });
        True(LookAlike(alone, shared) && Colors(alone).Distinct().Count() == 4 && progress[^1] == 1);
        Equal(InkStatus.Cancelled,
            Throws<InkException>(() => picture.Convert(options with { Progress = _ => false })).Status);
    }

    public static void APictureIsCheckedConvertedPackedAndSaved()
    {
        using InkSurface picture = Gradient();
        var packing = new InkPackOptions { Machine = InkMachine.Md };
        using var report = InkReport.Check(new() { Picture = picture, Machine = InkMachine.Md, Pack = packing });
        True(report.Offences[0] is { Kind: InkOffenceKind.AreaColors, Colors.Length: > 0, Area.Width: 8 });
        Throws<InkException>(() => InkGraphics.Pack(picture, packing), report.Offences[0].Message);

        using InkSurface legal = picture.Convert(InkMachine.Md, new() { Fit = InkFit.None, Dither = InkDither.None });
        using var graphics = InkGraphics.Pack(legal, packing);
        True(LookAlike(legal, graphics.Render()));
        True(LookAlike(legal, Drawn(32, 16, canvas => canvas.DrawGraphics(graphics, 0, 0), InkFormat.Rgba32)));
        Equal(graphics.Info.TileCount * 32, graphics.Bytes(InkPart.Tiles).Length);

        string source = "";
        graphics.Save(InkPart.Map, "level.h", new() { Constants = new[] { ("speed", 7) } },
            new() { Store = (_, bytes) => source = Encoding.UTF8.GetString(bytes) });
        True(source.Contains("level_speed 7"), source);
    }

    public static void SeveralPicturesShareTheirTiles()
    {
        InkSurface[] pictures = [Drawn(8, 8, _ => { }), Drawn(8, 8, canvas => canvas.Clear(InkColor.Index(1)))];
        var packing = new InkPackOptions { Machine = InkMachine.Snes, Priority = new[] { null, pictures[1] } };
        InkGraphics[] maps = InkGraphics.Pack(pictures, packing);
        True(maps[0].Bytes(InkPart.Tiles).SequenceEqual(maps[1].Bytes(InkPart.Tiles)));
        Equal((new InkGraphicsCell(0), new InkGraphicsCell(1, priority: true)), (maps[0][0, 0], maps[1][0, 0]));
        Equal(1, InkGraphics.Pack(pictures, new() { Machine = InkMachine.Snes, Kind = InkPackKind.Sheet }).Length);
        Throws<ArgumentException>(() => InkGraphics.Pack(pictures[0], packing), "each picture");
        Throws<InkException>(() => InkGraphics.Pack([], new() { Machine = InkMachine.Snes }), "pictures");
    }

    public static void AConsolesBytesAreEditedInPlace()
    {
        using var graphics = new InkGraphics(new()
        {
            Machine = InkMachine.Gba,
            Tiles = new byte[64],
            Palette = new byte[32],
            Columns = 1,
            Rows = 1,
        });
        graphics.SetTexel(1, 1, 0, 5);
        graphics.SetColor(5, Red);
        graphics[0, 0] = new(1, flip: InkFlip.X);
        Equal((0x50, 5), (graphics.Bytes(InkPart.Tiles)[32], graphics.GetTexel(1, 1, 0)));
        Equal((new InkRgba(255, 0, 0), new InkRgba(255, 0, 0)), (graphics.GetColor(5), graphics.Render()[6, 0]));
        Throws<InkException>(() => graphics.SetTexel(2, 0, 0, 0), "no such place");
        Equal(("Mega Drive", 320), (InkMachineInfo.Of(InkMachine.Md).Title, InkMachineInfo.Of(InkMachine.Md).Width));
    }

    public static void ANesEditsTheCallersRom()
    {
        byte[] rom = new byte[100 + 4096 + 1024];
        var nes = new InkNes { Chr = rom.AsMemory(100, 4096), Nametables = rom.AsMemory(4196) };
        nes.SetTexel(1, 0, 0, 3);
        nes.SetTile(2, 0, 1);
        nes.SetAttribute(2, 0, 2);
        Equal((0x80, 0x80, 1, 8), (rom[116], rom[124], rom[4198], rom[4196 + 960]));
        Equal((3, 1, 2), (nes.GetTexel(1, 0, 0), nes.GetTile(2, 0), nes.GetAttribute(2, 0)));
        True(nes.Pick(16, 0) is { Tile: 1, Value: 3, Subpalette: 2 });
        Throws<ArgumentOutOfRangeException>(() => nes.SetTile(0, 0, 0, nametable: 1));
        Throws<InkException>(() => nes.SetTexel(256, 0, 0, 0), "in the CHR");
    }

    public static void ANesScreenSurvivesAPictureAndAFile()
    {
        static InkSurface Shown(InkNes nes) => Drawn(256, 240, canvas => nes.Render(canvas.Target), InkFormat.Rgbx32);

        var castle = InkNes.Load("castle.nam");
        using InkSurface picture = Shown(castle);
        InkNes.Convert(picture).Save("again.nam");
        True(LookAlike(picture, Shown(InkNes.Load("again.nam"))));
        True(LookAlike(picture, Shown(InkReport.Check(new() { Picture = picture, Machine = InkMachine.Nes }).Nes!)));
        True(InkReport.Check(new() { State = castle, Machine = InkMachine.Nes }) is { Offences: [], Tiles: > 100 });
    }

    public static void ASpectrumCanvasClashesAndIsCaptured()
    {
        using var canvas = InkCanvas.CreateZx();
        using var screen = new InkZxScreen();
        canvas.DrawPixel(0, 0, Blue, new() { Ink = InkColor.Index(2) });
        Equal(new InkCell(InkColor.Index(2), InkColor.Index(0)), canvas.Cells![0, 0]);
        screen.Capture(canvas);
        Equal((0x80, 2), (screen.Bytes[0], screen.Bytes[6144]));

        InkZxScreen.CreateTape(new() { Screen = screen, Loader = true }).Save("dot.tap");
        using var copy = InkCanvas.CreateZx();
        copy.DrawZx(InkZxScreen.Load("dot.tap"));
        InkSurface shown = Drawn(256, 192, each => screen.Render(each.Target, palette: copy.Target.Palette),
            InkFormat.Rgbx32);
        True(LookAlike(shown, copy.Target) && LookAlike(shown, Drawn(256, 192,
            each => InkZxScreen.Convert(shown).Render(each.Target, palette: copy.Target.Palette), InkFormat.Rgbx32)));
    }

    public static void SpectrumSpritesAreEncodedAndDrawn()
    {
        using var sprites = new InkZxSprites(new() { Sheet = Picture("7.7....."), Key = InkColor.Index(0) });
        True(sprites.Count == 1 && sprites.Encode() is [0xA0]);
        True(sprites.Encode(new() { Part = InkZxPart.Mask }) is [0x5F]);
        using var canvas = InkCanvas.CreateZx();
        canvas.DrawZxSprite(sprites, 0, 1, 0);
        Equal(".1.1", Indices(canvas.Cells!.Mask.Slice(new(0, 0, 4, 1))));
    }

    public static void AReportMarksUpItsPicture()
    {
        using var report = InkReport.Check(new() { Picture = Gradient(), Machine = InkMachine.Zx });
        True(Colors(Drawn(96, 48, canvas => canvas.DrawReport(report, 3), InkFormat.Rgba32)).Any(color => color.R > 0));
    }

    private static InkSurface Gradient() => InkSurface.Wrap(
        Enumerable.Range(0, 32 * 16).Select(n => new InkRgba((byte)(n * 8), (byte)(n / 2), (byte)(n * 40))).ToArray(),
        32, 16, InkFormat.Rgba32);
}
