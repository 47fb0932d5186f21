using System.Runtime.InteropServices;

namespace Inkblit.Tests;

/// <summary>Drawing in the memory of a window or a texture.</summary>
internal static class HostTests
{
    private static readonly InkColor Orange = InkColor.Rgb(0xff8010);

    public static void ALockedBitmapIsBlueFirstEitherWayUp()
    {
        byte[] memory = GC.AllocateArray<byte>(24, pinned: true);
        nint start = Marshal.UnsafeAddrOfPinnedArrayElement(memory, 0);
        using var window = InkSurface.Wrap(start, stride: 12, 2, 2, InkFormat.Bgra32);
        using var canvas = new InkCanvas(window);
        canvas.DrawPixel(1, 0, Orange);
        Equal("000000001080FFFF00000000" + "000000000000000000000000", Convert.ToHexString(memory));

        Array.Clear(memory);
        window.SetPixels(start + 12, stride: -12);
        canvas.DrawPixel(1, 0, Orange);
        canvas.DrawPixel(0, 1, Red);
        Equal("0000FFFF0000000000000000" + "000000001080FFFF00000000", Convert.ToHexString(memory));

        using var bottomUp = InkSurface.Wrap(start + 12, stride: -12, 2, 2, InkFormat.Bgra32);
        Equal(new InkRgba(0xff, 0x80, 0x10), bottomUp[1, 0]);
        Equal("0000FFFF00000000", Convert.ToHexString(bottomUp.Row(1)));
    }

    public static void ATexturesArrayIsRedFirstAndStaysPut()
    {
        // MonoGame's Color is one uint, with red in its low byte.
        uint[] texture = new uint[4 * 2];
        using var window = InkSurface.Wrap(texture, 4, 2, InkFormat.Rgba32);
        GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true);
        using var canvas = new InkCanvas(2, 1, palette: new InkPalette([0x000000, 0xff8010]));
        canvas.DrawPixel(1, 0, InkColor.Index(1));
        canvas.Present(window, new() { Scale = 2 });
        True(texture is [0xff000000, 0xff000000, 0xff1080ff, 0xff1080ff, 0xff000000, _, _, 0xff1080ff]);
    }

    public static void TooLittleMemoryIsRefused()
    {
        Throws<ArgumentException>(() => InkSurface.Wrap(new uint[3], 2, 2, InkFormat.Rgba32), "12 bytes, and needs 16");
        Throws<InkException>(() => InkSurface.Wrap(new uint[4], -2, -2, InkFormat.Rgba32));
        Throws<InkException>(() => InkSurface.Wrap(Array.Empty<uint>(), 0, 0, InkFormat.Rgba32));
        Throws<ArgumentNullException>(() => InkSurface.Wrap(0, 8, 2, 2, InkFormat.Rgba32));
        Throws<InkException>(() => InkSurface.Wrap(64, 4, 2, 2, InkFormat.Rgba32), "stride");
        Throws<InvalidOperationException>(() => new InkSurface(2, 2).SetPixels(64, 2));
    }

    public static void ThePointerLandsOnTheCanvas()
    {
        using var canvas = new InkCanvas(10, 10);
        (int x, int y, int width, int height) = canvas.FitArea(60, 40);
        var view = new InkView { X = x, Y = y, Width = width, Height = height };
        Equal(new InkPoint(1, 2), canvas.FromWindow(new(15, 9), view));
        Equal(null, canvas.FromWindow(new(5, 9), view));
    }

    public static void AFrameAllocatesNothing()
    {
        using var level = InkTiled.Load("level.tmx");
        using var hero = InkAseprite.Load("hero.aseprite");
        using var font = InkFont.Load("font.png", new() { Proportional = true });
        using var palette = InkPalette.Build([level, hero, font]);
        using var night = new InkPalette();
        using var canvas = new InkCanvas(256, 144, palette: palette);
        using var zx = InkCanvas.CreateZx();
        using var window = InkSurface.Wrap(new uint[512 * 288], 512, 288, InkFormat.Rgba32);
        var nes = InkNes.Load("castle.nam");
        using var map = new InkTilemap(new InkTileset(nes.Chr.Span), 4, 4);
        using var graphics = new InkGraphics(new() { Machine = InkMachine.Nes, Tiles = nes.Chr });
        var effects = new InkEffects { LineScroll = new InkPoint[144], LinePaints = new InkPaint[144] };
        InkPaint[] paints = [default, new() { Swaps = new InkSwap[] { new(InkColor.Index(1), Red) }, Opacity = 99 }];
        InkSprite[] sprites = [.. Enumerable.Range(0, 100).Select(n => new InkSprite(n, n, new(0, 0, 8, 8), n % 2))];
        var actors = new InkTiledActor[1];

        void Frames()
        {
            Span<char> score = stackalloc char[16];
            for (int tick = 0; tick < 20; tick++)
            {
                var time = TimeSpan.FromMilliseconds(tick * 50);
                InkSurface pose = hero.FrameAt("run", time);
                actors[0] = new() { Image = pose, X = tick, Y = 90 };
                canvas.Clear();
                canvas.DrawTiled(level, -tick, 0, new() { Time = time, Actors = actors, ActorLayer = "things" });
                foreach (InkTiledObject thing in level.FindLayer("things")!.Objects)
                {
                    canvas.DrawRect(thing.Bounds, Red);
                }
                _ = level.FindLayer("ground")!.Touch(new(tick * 16, 0, 8, 144))?.Tile.Properties["solid"]?.Number;
                canvas.DrawAseprite(hero, "run", time, 9, 9, new() { Flash = Red, Angle = tick, Zoom = (2, 2) });
                canvas.DrawSprites(pose, sprites, paints);
                map[1, 1] = new(tick);
                canvas.DrawTilemap(map, 0, 0, new() { Effects = effects, Pattern = InkPaint.PatternLevel(tick) });
                canvas.DrawGraphics(graphics, 0, 0);
                canvas.FillPolygon([new(0, 0), new(tick, 9), new(0, 9)], Blue);
                _ = new InkBody { Source = pose }.Collide(new() { Source = pose, X = tick });
                _ = tick.TryFormat(score, out int length, provider: null);
                canvas.DrawText(score[..length], 2, 2, new() { Font = font, Outline = Red });
                zx.DrawText("Game over", 2, 2, paint: new() { Outline = Red });
                night.SetMultiplied(canvas.Target.Palette!, Blue);
                nes.Render(window);
                canvas.Present(window, new() { Scale = 2, Palette = night, Tick = tick });
            }
        }

        Frames();
        Frames();
        long before = GC.GetAllocatedBytesForCurrentThread();
        Frames();
        Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
    }
}
