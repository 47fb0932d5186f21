using System.Runtime.CompilerServices;

namespace Inkblit.Tests;

/// <summary>Run these with MALLOC_PERTURB_ set, so that freed memory is seen to be.</summary>
internal static class LifetimeTests
{
    private delegate Span<byte> BytesOf<T>(T owner);

    public static void AnyOrderOfDisposalAndCollectionIsSafe()
    {
        var random = new Random(1);
        for (int round = 0; round < 40; round++)
        {
            List<(object Thing, Action<object> Use)> things = Things();
            while (things.Count > 0)
            {
                RemoveOne(things, random);
                if (random.Next(6) == 0)
                {
                    Collect();
                }
                things.ForEach(each => UseUnlessDisposed(each.Thing, each.Use));
            }
        }
    }

    public static void AnObjectKeepsWhatItWasMadeFrom()
    {
        (InkCanvas canvas, InkTilemap map) = MadeFromDisposedThings();
        Collect();
        canvas.DrawTilemap(map, 0, 0);
        using var window = new InkSurface(2, 1, InkFormat.Rgba32);
        canvas.Present(window);
        Equal(new InkRgba(1, 2, 3), window[1, 0]);
        Throws<ObjectDisposedException>(() => canvas.Target.Row(0));
    }

    public static void APartKeepsItsOwnerUntilThatIsDisposed()
    {
        InkTiledLayer layer = Make(() => InkTiled.Load("level.tmx").FindLayer("sky")!);
        Collect();
        layer.Image!.Dispose();
        Equal(255, layer.Image[0, 0].A);
        Throws<InvalidOperationException>(() => layer.Image.Palette = null, "part of another object");

        var level = InkTiled.Load("level.tmx");
        InkTiledObject flag = level.FindObject("flag")!;
        InkSurface image = flag.Tile!.Image!;
        InkPalette palette = image.Palette!;
        InkRgba color = palette[1];
        level.Dispose();
        Throws<ObjectDisposedException>(() => _ = flag.X);
        Throws<ObjectDisposedException>(() => image.Row(0));
        Equal(color, palette[1]);
    }

    public static void APaletteOutlastsItsPlaceInASurface()
    {
        using var picture = InkSurface.Load("tree.png");
        picture.Palette!.Dispose();
        InkPalette palette = picture.Palette;
        InkRgba[] colors = palette.Colors.ToArray();
        picture.Palette = null;
        Collect();
        True(picture.Palette is null && palette.Colors.SequenceEqual(colors));
    }

    public static void ASpanOutlastsItsObject()
    {
        var nes = new InkGraphicsOptions { Machine = InkMachine.Nes, Tiles = File.ReadAllBytes("castle.chr") };
        Func<InkSurface>[] makers =
        [
            () => new InkSurface(64, 64),
            () => InkSurface.Wrap(new byte[64], 8, 8, InkFormat.Index8),
            () => InkSurface.Load("tree.png"),
            () => InkSurface.Load("tree.png").Convert(new InkConvertOptions { Colors = 2 }),
            () => InkSurface.Load("tree.png").Convert(InkMachine.Md),
            () => InkTiled.Load("level.tmx").Render(),
            () => InkTiled.Load("level.tmx").FindLayer("sky")!.Image!,
            () => InkAseprite.Load("hero.aseprite").Render(),
            () => InkAnimation.Load("hero.aseprite")[0].Picture,
            () => InkCanvas.CreateZx().Target,
            () => InkCanvas.CreateZx().Cells!.Mask,
            () => new InkGraphics(nes).Render(),
        ];
        Array.ForEach(makers, make => Outlasts(make, picture => picture.Row(0)));
        Outlasts(() => new InkGraphics(nes), graphics => graphics.Bytes(InkPart.Tiles));
        Outlasts(() => new InkZxScreen(), screen => screen.Bytes);
        Outlasts(() => InkReport.Check(new() { Picture = Picture("11"), Machine = InkMachine.Zx }).Zx!,
            screen => screen.Bytes);
    }

    public static void MemoryComesBackWithoutDisposing()
    {
        static void Litter()
        {
            for (int i = 0; i < 32; i++)
            {
                var picture = new InkSurface(1024, 1024, palette: new InkPalette());
                _ = new InkCanvas(picture.Slice(new(0, 0, 8, 8))).Target.Palette;
                _ = InkSurface.Wrap(new byte[1 << 20], 1024, 1024, InkFormat.Index8);
            }
        }

        Collect();
        long before = GC.GetTotalMemory(forceFullCollection: true);
        Litter();
        Collect();
        True(GC.GetTotalMemory(forceFullCollection: true) - before < 4 << 20);
    }

    public static void DisposingInMidCallWaitsForItsEnd()
    {
        using InkSurface expected = InkSurface.Load("hills.png").Convert(new InkConvertOptions { Colors = 2 });
        var picture = InkSurface.Load("hills.png");
        using InkSurface result = picture.Convert(new InkConvertOptions
        {
            Colors = 2,
            Progress = _ =>
            {
                picture.Dispose();
                return !picture.IsClosed;
            },
        });
        True(picture.IsClosed && LookAlike(expected, result));
    }

    public static void AnotherThreadMayDisposeWhatIsBeingDrawn()
    {
        for (int round = 0; round < 20; round++)
        {
            var level = InkTiled.Load("level.tmx");
            var canvas = new InkCanvas(256, 144, InkFormat.Rgba32);
            canvas.DrawTiled(level, 0, 0);
            Task disposal = Task.Run(round % 2 == 0 ? level.Dispose : canvas.Dispose);
            Throws<ObjectDisposedException>(() =>
            {
                while (true)
                {
                    canvas.DrawTiled(level, 0, 0);
                }
            });
            disposal.Wait();
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static T Make<T>(Func<T> make) => make();

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Span<byte> Abandon<T>(Func<T> make, BytesOf<T> bytesOf) => bytesOf(make());

    private static void Outlasts<T>(Func<T> make, BytesOf<T> bytesOf)
    {
        Span<byte> bytes = Abandon(make, bytesOf);
        bytes.Fill(7);
        Collect();
        GC.KeepAlive(make());
        True(!bytes.ContainsAnyExcept((byte)7));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static (InkCanvas, InkTilemap) MadeFromDisposedThings()
    {
        using var palette = new InkPalette([0, 0x010203]);
        using var whole = new InkSurface(8, 8, palette: palette);
        using InkSurface slice = whole.Slice(new(2, 2, 2, 1));
        using InkSurface sheet = Picture(".1");
        using var tileset = new InkTileset(sheet, 2, 1, palette: palette);
        return (new InkCanvas(slice), new InkTilemap(tileset, 1, 1, [new(0)]));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void RemoveOne(List<(object Thing, Action<object> Use)> things, Random random)
    {
        int index = random.Next(things.Count);
        if (random.Next(2) == 0)
        {
            (things[index].Thing as IDisposable)?.Dispose();
        }
        things.RemoveAt(index);
    }

    private static void UseUnlessDisposed(object thing, Action<object> use)
    {
        try
        {
            use(thing);
        }
        catch (ObjectDisposedException exception)
        {
            // Only a part goes with another object.
            True(exception.ObjectName is "Inkblit.InkTiled" or "Inkblit.InkCanvas" or "Inkblit.InkCells");
        }
    }

    // Objects that depend on one another in every way, each with a use that touches what it needs.
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static List<(object, Action<object>)> Things()
    {
        static (object, Action<object>) Thing<T>(T thing, Action<T> use) where T : notnull =>
            (thing, each => use((T)each));
        static void Fill(InkCanvas canvas) => canvas.FillCircle(4, 4, 3, InkColor.Index(1));
        static void Show(InkSurface picture) => Drawn(8, 8, canvas => canvas.Draw(picture, 0, 0));

        var palette = InkPalette.Builtin("vga");
        var picture = InkSurface.Wrap(new byte[256], 16, 16, InkFormat.Index8, palette);
        InkSurface slice = picture.Slice(new(4, 4, 8, 8));
        var cells = new InkCells(new() { Width = 8, Height = 8 });
        var tileset = new InkTileset(picture);
        var level = InkTiled.Load("level.tmx");
        InkTiledTile tile = level.FindTile(1)!;
        var zx = InkCanvas.CreateZx();
        return
        [
            Thing(palette, each => Equal(256, each.Count)),
            Thing(picture, Show),
            Thing(slice, Show),
            Thing(cells, each => each[0, 0] = new(Red, Blue)),
            Thing(cells.Mask, Show),
            Thing(new InkCanvas(slice, cells), Fill),
            Thing(tileset, each => Drawn(8, 8, canvas => canvas.DrawTile(each, 0, 0, 0))),
            Thing(new InkTilemap(tileset, 1, 1, [new(3)]), each => Drawn(8, 8, on => on.DrawTilemap(each, 0, 0))),
            Thing(level, each => Drawn(8, 8, canvas => canvas.DrawTiled(each, 0, 0))),
            Thing(tile, each => Equal(1, each.Properties["solid"]!.Number)),
            Thing(tile.Image!, Show),
            Thing(new InkCanvas(tile.Image!), Fill),
            Thing(zx, Fill),
            Thing(zx.Target, Show),
            Thing(new InkCanvas(zx.Target, zx.Cells), Fill),
        ];
    }
}
