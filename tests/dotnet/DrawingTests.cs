namespace Inkblit.Tests;

internal static class DrawingTests
{
    private static readonly InkColor One = InkColor.Index(1), Two = InkColor.Index(2);

    public static void PaintsReachThePixels()
    {
        using InkSurface source = Picture("12 34");
        void Gives(string expected, InkPaint paint) =>
            Equal(expected, Indices(Drawn(3, 2, canvas => canvas.Draw(source, 0, 0, paint))));

        Gives("12. 34.", default);
        Gives("1.. 3..", new() { Key = Two, Keys = new byte[] { 4 } });
        Gives("22. 34.", new() { Swaps = new InkSwap[] { new(One, Two) } });
        Gives("56. 78.", new() { Bank = 4 });
        Gives("22. 22.", new() { Flash = Two });
        Gives("... ...", new() { Opacity = 0 });
        Gives("31. 42.", new() { Flip = InkFlip.Rotate90 });
        Gives("43. 21.", new() { Angle = 180 });
        Gives("112 112", new() { Zoom = (2, 2), Pivot = (0, 0) });
        Gives("... ...", new() { Zoom = (0, 0) });
        Gives(".12 .34", new() { Matrix = new(1, 0, 1, 0, 1, 0) });
        Gives("121 343", new() { WrapX = true });
        Gives("1.. .4.", new() { Pattern = 0x80_40_00_00_00_00_00_00 });
        Gives(".2. ...", new() { Stencil = Picture("15 .."), StencilIndices = new byte[] { 5 } });
        Gives("12. .34", new() { Effects = new() { LineScroll = new InkPoint[] { new(0, 0), new(-1, 0) } } });

        var effects = new InkEffects();
        effects.LinePaints = new InkPaint[] { default, new() { Bank = 2, Effects = effects } };
        Gives("12. 56.", new() { Effects = effects });
    }

    public static void ShapesLandWhereTheyAreTold()
    {
        static void Gives(string expected, Action<InkCanvas> draw) => Equal(expected, Indices(Drawn(4, 3, draw)));

        InkRect area = new(1, 0, 3, 3);
        InkVertex[] corners = [new(1, 0), new(3, 0), new(3, 2), new(1, 2)];
        Gives(".... ..1. ....", canvas => canvas.DrawPixel(2, 1, One));
        Gives(".1.. .... 1...", canvas => canvas.DrawPoints([new(1, 0), new(0, 2)], One));
        Gives(".1.. ..1. ...1", canvas => canvas.DrawLine(1, 0, 3, 2, One));
        Gives(".111 .1.1 .111", canvas => canvas.DrawRect(area, One));
        Gives(".111 .111 .111", canvas => canvas.FillRect(area, One));
        Gives(".111 .1.1 .111", canvas => canvas.DrawPolygon(corners, One));
        Gives(".11. .11. ....", canvas => canvas.FillPolygon(corners, One));
        Gives("1223 4556 7889", canvas => canvas.DrawPanel(Picture("123 456 789"), new(1, 1, 1, 1), new(0, 0, 4, 3)));
        Gives(".12. .34. ....", canvas => canvas.DrawMesh(new()
        {
            Source = Picture("12 34"),
            Vertices = corners.Select(at => new InkMeshVertex(at.X, at.Y, at.X - 1, at.Y)).ToArray(),
        }));
        Gives(".122 .122 ....", canvas =>
        {
            (canvas.Clip, canvas.Camera) = (new(0, 0, 4, 2), new(-1, 0));
            canvas.DrawLine(0, 0, 0, 2, One);
            canvas.FloodFill(1, 0, Two);
            Equal(new InkPoint(-1, 0), canvas.Camera);
            canvas.ResetClip();
            Equal(new InkRect(0, 0, 4, 3), canvas.Clip);
        });
    }

    public static void RoundShapesLandWhereTheyAreTold()
    {
        static void Gives(string expected, Action<InkCanvas> draw) => Equal(expected, Indices(Drawn(6, 5, draw)));

        const string Ring = "..111. .1...1 .1...1 .1...1 ..111.", Disc = "..111. .11111 .11111 .11111 ..111.";
        InkRect area = new(1, 0, 5, 5);
        Gives(Ring, canvas => canvas.DrawEllipse(area, One));
        Gives(Disc, canvas => canvas.FillEllipse(area, One));
        Gives(Ring, canvas => canvas.DrawCircle(3, 2, 2, One));
        Gives(Disc, canvas => canvas.FillCircle(3, 2, 2, One));
        Gives(Ring, canvas => canvas.DrawRoundedRect(area, 2, One));
        Gives(Disc, canvas => canvas.FillRoundedRect(area, 2, One));
    }

    public static void ABatchGivesEachSpriteItsPaint()
    {
        InkRect frame = new(0, 0, 2, 1);
        // Enough paints to outgrow the memory that a call starts with.
        InkPaint[] paints = [.. Enumerable.Range(0, 500).Select(n => new InkPaint { Bank = n % 5 })];
        InkSprite[] sprites = [new(0, 0, frame, 1), new(2, 0, frame, 499, bank: 2, InkFlip.X)];
        Equal("2387", Indices(Drawn(4, 1, canvas => canvas.DrawSprites(Picture("12"), sprites, paints))));
    }

    public static void TilemapsAreEditedAndDrawn()
    {
        using var tileset = new InkTileset(Picture("1234"), 2, 1);
        using var map = new InkTilemap(tileset, 3, 1);
        map[0, 0] = new(1, flip: InkFlip.X);
        map[2, 0] = new(0, bank: 4);
        Equal(InkMapCell.Empty, map[1, 0]);
        Equal("43..56", Indices(Drawn(6, 1, canvas => canvas.DrawTilemap(map, 0, 0))));

        tileset.Replace(1, Picture("89"));
        tileset.SetFlags(1, 2);
        map.SetFlags(0, 0, 1);
        Equal(3, map.GetFlags(0, 0));
        var solid = new InkPaint { Effects = new() { WithFlags = 2 } };
        Equal("98....", Indices(Drawn(6, 1, canvas => canvas.DrawTilemap(map, 0, 0, solid))));
    }

    public static void TextIsUnicodeAndStyled()
    {
        using var font = new InkFont(new()
        {
            Sheet = Picture("12 34"),
            GlyphWidth = 1,
            GlyphHeight = 2,
            Characters = "é😀",
        });
        var style = new InkTextStyle { Font = font, Markup = true };
        Equal("211 433", Indices(Drawn(3, 2, canvas => canvas.DrawText("😀éé", 0, 0, style))));
        Equal("2.. 4..", Indices(Drawn(3, 2, canvas => canvas.DrawText("😀éé", 0, 0, style with { Reveal = 1 }))));
        Equal("... ...", Indices(Drawn(3, 2, canvas => canvas.DrawText("😀éé", 0, 0, style with { Reveal = 0 }))));
        Equal(new InkRect(0, 0, 2, 2), style.Measure("é[12]é"));
        Equal(2, style.CountCharacters("é[12]😀"));
    }

    public static void PalettesAreSharedAndEdited()
    {
        using var palette = new InkPalette([new InkRgba(0, 0, 0), new InkRgba(200, 100, 0)]);
        using var picture = InkSurface.Wrap(new byte[] { 1 }, 1, 1, InkFormat.Index8, palette);
        using InkPalette other = palette.Copy();
        palette.SetAdded(palette, Blue);
        Equal(new InkRgba(200, 100, 255), picture[0, 0]);
        palette.SetMixed(palette, other, 255);
        palette.SetCycles([new(0, 2, 1)]);
        other.SetRotated(palette, 1);
        Equal((new InkRgba(200, 100, 0), new InkCycle(0, 2, 1)), (other[0], other.Cycles[0]));
        palette.Reserve(1, 1);
        Equal((true, 0), (palette.IsReserved(1), palette.Nearest(InkColor.Rgb(200, 100, 0))));
        True(InkPalette.BuiltinNames.Contains("gameboy"));
        Equal("#ff0000", InkColor.Mix(Red, Blue, 0).ToString());
    }

    public static void BodiesCollideByThePixel()
    {
        var body = new InkBody { Source = Picture("1. .1"), Paint = new() { Key = InkColor.Index(0) } };
        Equal(new InkPoint(1, 1), body.Collide(body with { X = 1, Y = 1 }));
        Equal(null, body.Collide(body with { X = 1 }));
        Throws<InkException>(() => body.Collide(default), "source");
    }

    public static void AFloorsLinesMeetItsProjection()
    {
        var floor = new InkFloor { Width = 64, Horizon = 8, Altitude = 10 };
        var lines = new InkLine[32];
        floor.GetLines(lines);
        InkProjection place = floor.Project((float)lines[20].U, (float)lines[20].V);
        True(Math.Abs(place.X) < 0.01 && Math.Abs(place.Y - 20.5) < 0.01);
        Throws<InkException>(() => (floor with { Altitude = 0 }).Project(0, 0), "altitude");
        Equal(new InkMatrix(1, 0, 3, 0, 1, 0), new InkPaint { OffsetX = 3 }.GetMatrix(8, 8));
    }

    public static void NumbersOutOfRangeAreRefused()
    {
        using var palette = new InkPalette(4);
        using var tileset = new InkTileset(new byte[32], palette);
        using var canvas = new InkCanvas(8, 8);
        Throws<InkException>(() => palette[-1] = default, "0 to 255");
        Throws<InkException>(() => palette.Set(255, new InkRgba[2]), "0 to 255");
        Throws<InkException>(() => palette.Reserve(2, -1), "0 to 255");
        Throws<InkException>(() => palette.SetCycles([new(3, 2, 1)]), "within the palette");
        Throws<InkException>(() => _ = new InkPalette(new InkRgba[257]), "256");
        Throws<InkException>(() => tileset.Replace(-1, new byte[16]), "do not fit");
        Throws<InkException>(() => tileset.SetFlags(-1, 1), "no such tile");
        Throws<InkException>(() => _ = new InkSurface(40000, 1), "32768");
        Throws<InkException>(() => _ = new InkSurface(1, 1, (InkFormat)99), "format");
        Throws<InkException>(() => canvas.Target.Slice(new(4, 4, 5, 5)), "area");
        Throws<InkException>(() => canvas.DrawTile(tileset, 0, 0, 0, new() { Flip = (InkFlip)99 }), "flip");
        Throws<InkException>(() => canvas.Present(canvas.Target), "32-bit");
    }

    public static void MistakesThrowAndLeaveTheCanvasUsable()
    {
        using InkSurface source = Picture("1");
        using var map = new InkTilemap(new InkTileset(source, 1), 1, 1);
        using var canvas = new InkCanvas(1, 1);
        var uneven = new InkEffects { LineScroll = new InkPoint[2], LineLights = new InkColor[3] };
        InkException refusal = Throws<InkException>(() => canvas.Draw(source, 0, 0, new() { Mosaic = -1 }), "mosaic");
        Equal(InkStatus.Argument, refusal.Status);
        Throws<InkException>(() => canvas.DrawSprites(source, [new(0, 0, default, paint: 3)]), "paint");
        Throws<InkException>(() => map[1, 0] = default, "must be in the map");
        Throws<ArgumentNullException>(() => canvas.Draw(null!, 0, 0), "source");
        Throws<ArgumentException>(() => canvas.Draw(source, 0, 0, new() { BlendTable = new byte[9] }), "65536");
        Throws<ArgumentException>(() => canvas.Draw(source, 0, 0, new() { Effects = uneven }), "2 lines");
        Throws<ArgumentException>(() => canvas.DrawText("a\0b", 0, 0), "null character");
        Throws<ArgumentException>(() => _ = new InkTilemap(map.Tileset, 2, 2, [new(0)]), "2x2");
        Throws<ArgumentOutOfRangeException>(() => _ = new InkMapCell(65536), "tile");
        Throws<ArgumentOutOfRangeException>(() => InkColor.Index(256), "index");
        Throws<ArgumentOutOfRangeException>(() => source.Row(1));
        Throws<ArgumentOutOfRangeException>(() => _ = source.Palette![-1]);
        canvas.Draw(source, 0, 0);
        Equal("1", Indices(canvas.Target));
    }
}
