using System.Text;

namespace Inkblit.Tests;

/// <summary>What Tiled, Aseprite and the atlas packers make.</summary>
internal static class EditorTests
{
    private const string Map = """
        <map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
         <properties>
          <property name="title" value="Château"/>
          <property name="boss" type="object" value="1"/>
          <property name="wind" type="class"><properties>
           <property name="speed" type="float" value="2.5"/>
          </properties></property>
         </properties>
         <objectgroup name="paths"><object id="1" name="patrol"><polyline points="0,0 3,4"/></object></objectgroup>
        </map>
        """;

    private const string World = """{"type": "world", "maps": [{"fileName": "level.tmx", "x": 100, "y": 0}]}""";

    private const string Atlas = """
        {"frames": {"top": {"frame": {"x": 8, "y": 4, "w": 16, "h": 8}, "duration": 40}},
         "meta": {"image": "tree.png", "frameTags": [{"name": "sway", "from": 0, "to": 0}],
                  "slices": [{"name": "nest", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 2, "w": 3, "h": 4}}]}]}}
        """;

    public static void AMapDescribesItself()
    {
        using var level = InkTiled.Load("level.tmx");
        Equal("sky hills things ground coins", string.Join(' ', level.Info.Layers.Select(layer => layer.Name)));
        True(level.FindLayer("things") == level.Info.Layers[2] && level.FindLayer("none") is null);
        InkTiledObject flag = level.FindObject("flag")!;
        Equal((InkTiledShape.Tile, new InkRect(720, 96, 16, 16)), (flag.Shape, flag.Bounds));
        Equal(("tiles", 15), (flag.Tile!.Tileset.Name, flag.Tile.Animate(TimeSpan.FromSeconds(0.2)).Gid));
        Equal((new InkPoint(2, 1), new InkRect(32, 16, 16, 16)), (level.CellAt(40, 20), level.CellBounds(2, 1)));
        True(!flag.Properties.Any() && flag.Properties["none"] is null);
    }

    public static void PropertiesAndShapesAreRead()
    {
        using var map = InkTiled.Load("map.tmx", Text(Map));
        InkTiledProperties properties = map.Info.Properties;
        Equal("boss title wind", string.Join(' ', properties.Select(property => property.Name)));
        Equal(("Château", 2.5), (properties["title"]!.Text, properties["wind"]!.Members["speed"]!.Number));
        True(properties["boss"]!.Object!.Vertices is [(0, 0), (3, 4)]);
    }

    public static void AMapIsEdited()
    {
        using var level = InkTiled.Load("level.tmx");
        InkTiledLayer ground = level.FindLayer("ground")!;
        InkTiledTile wall = level.FindTile(1)!;
        level.SetTile(ground, 3, 0, wall, InkFlip.Y);
        Equal((wall, InkFlip.Y), (ground.GetTile(3, 0, out InkFlip flip), flip));
        Equal((wall, new InkPoint(3, 0)), ground.Touch(new(0, 0, 64, 8), "solid"));
        level.SetTile(ground, 3, 0, null);
        Equal(null, ground.Touch(new(0, 0, 64, 8)));

        InkTiledObject flag = level.FindObject("flag")!;
        level.MoveObject(flag, 0, 16);
        level.ShowObject(flag, false);
        level.ShowLayer(ground, false);
        Equal((new InkRect(0, 0, 16, 16), false, false), (flag.Bounds, flag.Visible, ground.Visible));
        True(LookAlike(Rgba(canvas => canvas.Draw(flag.Tile!.Image!, flag.Tile.Frame, 0, 0)),
            Rgba(canvas => canvas.DrawTiledObject(flag, 0, 0))));

        using var other = InkTiled.Load("level.tmx");
        Throws<InkException>(() => other.SetTile(ground, 0, 0, null), "of this map");
        Throws<InkException>(() => other.MoveObject(flag, 0, 0), "of this map");
        Throws<InkException>(() => other.Render(new() { Layer = ground }), "layer");
        Throws<InkException>(() => Rgba(canvas => canvas.DrawTiled(other, 0, 0, new() { Layer = ground })), "layer");
    }

    public static void AMapIsDrawnWithItsActors()
    {
        using var level = InkTiled.Load("level.tmx");
        using InkSurface whole = level.Render();
        var actor = new InkTiledActor { Image = Picture("1"), X = 5, Y = 6, Paint = new() { Flash = Red } };
        InkSurface expected = Rgba(canvas =>
        {
            canvas.Draw(whole, 0, 0);
            canvas.DrawPixel(5, 6, Red);
        });
        var view = new InkTiledView { NoParallax = true, Actors = new[] { actor } };
        True(LookAlike(expected, Rgba(canvas => canvas.DrawTiled(level, 0, 0, view))));
    }

    public static void AWorldOwnsItsRooms()
    {
        using var world = InkTiled.Load("all.world", Text(World));
        InkTiled room = world.FindRoom(120, 8)!.Map;
        True(room == world.Info.Rooms[0].Map && world.FindRoom(0, 0) is null);
        Equal(32, room.FindObject("start")!.X);
        world.Dispose();
        Throws<ObjectDisposedException>(() => room.FindObject("start"));
    }

    public static void ASpritePlaysItsTags()
    {
        using var hero = InkAseprite.Load("hero.aseprite");
        InkAsepriteTag run = hero.FindTag("run")!;
        TimeSpan second = hero.GetDuration(run.First);
        Equal(run.First + 1, hero.IndexAt("run", second));
        True(LookAlike(Rgba(canvas => canvas.Draw(hero.FrameAt("run", second), 1, 2)),
            Rgba(canvas => canvas.DrawAseprite(hero, "run", second, 1, 2))));
        hero.SetRepeats("run", 1);
        Equal((1, run.Last), (run.Repeats, hero.IndexAt("run", run.Duration * 3)));
        Throws<InkException>(() => Rgba(canvas => canvas.DrawAseprite(hero, "fly", default, 0, 0)), "fly");
        Throws<InkException>(() => hero.FrameAt("fly", default), "fly");
        Throws<ArgumentOutOfRangeException>(() => hero.IndexAt("run", -second), "time");
    }

    public static void AFrameIsKeptAcrossAChangeOfLayers()
    {
        using var hero = InkAseprite.Load("hero.aseprite");
        InkSurface before = hero.FrameAt(null, default);
        foreach (InkAsepriteLayer layer in hero.Info.Layers)
        {
            hero.ShowLayer(layer.Name, false);
            True(!hero.FindLayer(layer.Name)!.Visible);
        }
        True(Colors(hero.FrameAt(null, default)).All(color => color.A == 0));
        True(Colors(before).Any(color => color.A == 255));
        Throws<ArgumentException>(() => InkAseprite.Load("hero.aseprite").Render(0, hero.Info.Layers[0]), "another");
    }

    public static void AnAtlasNamesItsFrames()
    {
        using var atlas = InkAtlas.Load("atlas.json", Text(Atlas));
        InkAtlasFrame top = atlas.FrameAt("sway")!;
        atlas.SetRepeats("sway", 3);
        Equal(("top", null, 120), (top.Name, top.Pivot, atlas.FindTag("sway")!.Duration.TotalMilliseconds));
        Equal(new InkRect(1, 2, 3, 4), atlas.FindSlice("nest")!.Bounds);
        True(LookAlike(Rgba(canvas => canvas.Draw(InkSurface.Load("tree.png"), new(8, 4, 16, 8), 1, 2)),
            Rgba(canvas => canvas.DrawAtlas(atlas, "top", default, 1, 2))));
        True(InkPalette.Build([atlas], [Red]).Colors.Contains(new(255, 0, 0)));
    }

    private static InkLoadOptions Text(string text) => new() { Data = Encoding.UTF8.GetBytes(text) };

    private static InkSurface Rgba(Action<InkCanvas> draw) => Drawn(32, 32, draw, InkFormat.Rgba32);
}
