namespace Inkblit.Tests;

internal static class FileTests
{
    public static void APictureSurvivesAUnicodePath()
    {
        using var tree = InkSurface.Load("tree.png");
        tree.Save("猫 é.png");
        using var copy = InkSurface.Load("猫 é.png");
        True(File.Exists("猫 é.png") && copy.Format == InkFormat.Index8 && LookAlike(tree, copy));
    }

    public static void FilesGoThroughMemory()
    {
        Dictionary<string, byte[]> archive = [];
        using var palette = InkPalette.Builtin("gameboy");
        palette.Save("shades.gpl", new() { Store = archive.Add });
        using var copy = InkPalette.Load("any.gpl", new() { Data = archive["shades.gpl"] });
        True(!File.Exists("shades.gpl") && copy.Colors.SequenceEqual(palette.Colors));

        List<string> read = [];
        using var level = InkTiled.Load("zip/level.tmx", new()
        {
            Fetch = path => File.ReadAllBytes(Path.GetFileName(path)),
            OnRead = read.Add,
        });
        True(read.Contains("zip/tiles.png") && level.Info.Area.Width == 48);
    }

    public static void AFailureHasTheLibrarysMessage()
    {
        Equal(InkStatus.File, Throws<InkException>(() => InkSurface.Load("missing.png"), "missing.png").Status);
        Throws<InkException>(() => InkSurface.Load("tree.png", new() { Fetch = _ => null }), "tree.png");
        Throws<InkException>(() => InkSurface.Load("tree.png", new() { Data = [] }), "empty");
        Equal(InkStatus.Limit, Throws<InkException>(() => InkSurface.Load("tree.png", new() { MaxPixels = 9 })).Status);
        Throws<InkException>(() => InkPalette.Builtin("mauve"), "mauve");
        Throws<ArgumentException>(() => InkSurface.Load("tree.png\0.bak"), "path");
        Throws<ArgumentNullException>(() => InkSurface.Load(null!), "path");
    }

    public static void ACallbacksExceptionComesOutOfTheCall()
    {
        Throws<IOException>(() => InkSurface.Load("a.png", new() { Fetch = _ => throw new IOException() }));
        Throws<IOException>(() => InkSurface.Load("tree.png", new() { OnRead = _ => throw new IOException() }));
        Throws<IOException>(() => Picture("1").Save("a.png", new() { Store = (_, _) => throw new IOException() }));
        Equal(32, InkSurface.Load("tree.png").Width);
    }

    public static void ACallbackMayCallTheLibrary()
    {
        static byte[] Swatch(string path)
        {
            byte[] file = [];
            Picture("12").Save(path, new() { Store = (_, bytes) => file = bytes });
            return file;
        }

        string heard = "";
        Equal("12", Indices(InkSurface.Load("made.bmp", new() { Fetch = Swatch, OnRead = path => heard = path })));
        Equal("made.bmp", heard);
    }

    public static void WarningsAreHeardOrPrinted()
    {
        var withoutPalette = new InkLoadOptions
        {
            Fetch = path => path is "castle.nam" or "castle.chr" ? File.ReadAllBytes(path) : null,
        };
        List<string> warnings = [];
        using var printed = new StringWriter();
        TextWriter console = Console.Error;
        Console.SetError(printed);
        InkNes.Load("castle.nam", withoutPalette with { Warn = warnings.Add });
        InkNes.Load("castle.nam", withoutPalette);
        Console.SetError(console);
        True(warnings is [string warning] && warning.Contains("castle.pal"));
        Equal($"inkblit: warning: {warnings[0]}", printed.ToString().TrimEnd());
    }

    public static void ATransactionSavesAllOrNothing()
    {
        File.Delete("held.bin");
        using (var dropped = new InkTransaction())
        {
            InkData.Save([1], "held.bin", options: new() { Transaction = dropped });
        }
        using var transaction = new InkTransaction();
        InkData.Save([2], "held.bin", options: new() { Transaction = transaction });
        True(!File.Exists("held.bin"));
        transaction.Commit();
        True(File.ReadAllBytes("held.bin") is [2]);
    }

    public static void AnAnimationIsRecordedAndPlayed()
    {
        using var canvas = new InkCanvas(2, 2, InkFormat.Rgbx32);
        using var recording = new InkAnimation(plays: 2);
        canvas.Clear(Red);
        recording.Record(canvas, TimeSpan.FromSeconds(0.1));
        Throws<InkException>(() => recording.Record(canvas, TimeSpan.Zero, new() { FadeAmount = -1 }), "fade");
        canvas.Clear(Blue);
        recording.Add(canvas.Target, TimeSpan.FromSeconds(0.2));
        recording.Save("two.gif");

        using var gif = InkAnimation.Load("two.gif");
        Equal((2, 2, TimeSpan.FromSeconds(0.2)), (gif.Count, gif.Plays, gif[1].Duration));
        Equal(new InkRgba(0, 0, 255), gif.FrameAt(TimeSpan.FromSeconds(0.15))![0, 0]);
        Throws<ArgumentOutOfRangeException>(() => _ = gif[2]);
    }
}
