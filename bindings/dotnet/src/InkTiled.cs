namespace Inkblit;

/// <summary>A map from the Tiled editor, or a world of them. Positions are in the map's pixels.</summary>
public sealed unsafe class InkTiled : InkHandle<ink_tiled>, IPart<InkTiled>, IInkArt
{
    private InkTiled(ink_tiled* native, InkHandle? owner = null) : base(native, owner) =>
        Info = Part<InkTiledInfo>(ink_tiled_describe(native))!;

    public InkTiledInfo Info { get; }

    /// <summary>Loads a .tmx, .tmj or .world, with the files that it refers to.</summary>
    public static InkTiled Load(string path, in InkLoadOptions options = default)
    {
        using var call = Call.Begin();
        ink_tiled* made;
        call.Check(ink_tiled_load(&made, call.Utf8(path), options.ToNative(call)));
        return new(made);
    }

    /// <summary>The whole map as Tiled exports it, on a new surface.</summary>
    public InkSurface Render(in InkTiledView view = default)
    {
        using var call = Call.Begin();
        ink_surface* made;
        call.Check(ink_tiled_render(&made, call.Use(this), view.ToNative(call)));
        return new(made);
    }

    public InkTiledLayer? FindLayer(string name)
    {
        using var call = Call.Begin();
        return Part<InkTiledLayer>(ink_tiled_find_layer(call.Use(this), call.Utf8(name)));
    }

    public InkTiledObject? FindObject(string name)
    {
        using var call = Call.Begin();
        return Part<InkTiledObject>(ink_tiled_find_object(call.Use(this), call.Utf8(name)));
    }

    public InkTiledTile? FindTile(int gid)
    {
        using var call = Call.Begin();
        return Part<InkTiledTile>(ink_tiled_find_tile(call.Use(this), (uint)gid));
    }

    /// <summary>The last room of a world whose bounds hold a pixel.</summary>
    public InkTiledRoom? FindRoom(int x, int y)
    {
        using var call = Call.Begin();
        return Part<InkTiledRoom>(ink_tiled_find_room(call.Use(this), x, y));
    }

    /// <summary>The column and row that a pixel is in.</summary>
    public InkPoint CellAt(int x, int y)
    {
        using var call = Call.Begin();
        return ink_tiled_cell_at(call.Use(this), x, y);
    }

    /// <summary>The rectangle round a cell.</summary>
    public InkRect CellBounds(int column, int row)
    {
        using var call = Call.Begin();
        return ink_tiled_cell_bounds(call.Use(this), column, row);
    }

    /// <summary>Puts a tile in a cell, or empties it.</summary>
    public void SetTile(InkTiledLayer layer, int column, int row, InkTiledTile? tile, InkFlip flip = InkFlip.None)
    {
        using var call = Call.Begin();
        call.Check(ink_tiled_set_tile(call.Use(this), call.Use(layer), column, row, call.UseOrNull(tile), (uint)flip),
            "give a cell in a tile layer of this map, and a tile of this map");
    }

    public void MoveObject(InkTiledObject thing, double x, double y)
    {
        using var call = Call.Begin();
        call.Check(ink_tiled_move_object(call.Use(this), call.Use(thing), x, y),
            "give an object of this map, and a place that an int can hold");
    }

    public void ShowObject(InkTiledObject thing, bool visible)
    {
        using var call = Call.Begin();
        call.Check(ink_tiled_show_object(call.Use(this), call.Use(thing), visible), "give an object of this map");
    }

    public void ShowLayer(InkTiledLayer layer, bool visible)
    {
        using var call = Call.Begin();
        call.Check(ink_tiled_show_layer(call.Use(this), call.Use(layer), visible), "give a layer of this map");
    }

    static InkTiled IPart<InkTiled>.Of(InkHandle owner, void* native) => new((ink_tiled*)native, owner);

    void IInkArt.AddColors(Call call, ink_palette_builder* builder) =>
        ink_palette_builder_add_tiled(builder, call.Use(this));

    private protected override void Destroy() => ink_tiled_destroy(Address);
}

public sealed unsafe partial class InkTiledLayer
{
    /// <summary>The tile in a cell, or null for an empty one or anywhere outside the layer.</summary>
    public InkTiledTile? GetTile(int column, int row) => GetTile(column, row, out _);

    public InkTiledTile? GetTile(int column, int row, out InkFlip flip)
    {
        using var call = Call.Begin();
        uint bits = 0;
        ink_tiled_tile* tile = ink_tiled_get_tile(call.Use(this), column, row, &bits);
        flip = (InkFlip)bits;
        return Owner!.Part<InkTiledTile>(tile);
    }

    /// <summary>
    /// The first tile in the cells that a rectangle of pixels touches: a wall, or a coin. With a
    /// property, only tiles where that is not 0 count.
    /// </summary>
    public (InkTiledTile Tile, InkPoint Cell)? Touch(InkRect box, string? property = null)
    {
        using var call = Call.Begin();
        InkPoint cell;
        ink_tiled_tile* tile = ink_tiled_touch(call.Use(this), box, call.Utf8OrNull(property), &cell);
        return tile == null ? null : (Owner!.Part<InkTiledTile>(tile)!, cell);
    }
}

public sealed unsafe partial class InkTiledTile
{
    /// <summary>The tile that shows in place of this one at a time: itself, unless it is animated.</summary>
    public InkTiledTile Animate(TimeSpan time)
    {
        using var call = Call.Begin();
        return Owner!.Part<InkTiledTile>(ink_tiled_animate(call.Use(this), Numbers.Milliseconds<ulong>(time)))!;
    }
}

public unsafe partial record struct InkTiledView
{
    private readonly ink_tiled_actor* ActorsToNative(Call call)
    {
        ink_tiled_actor* actors = call.Allocate<ink_tiled_actor>(Actors.Length);
        for (int i = 0; i < Actors.Length; i++)
        {
            actors[i] = *Actors.Span[i].ToNative(call);
        }
        return actors;
    }
}
