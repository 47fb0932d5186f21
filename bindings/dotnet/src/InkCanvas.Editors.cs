namespace Inkblit;

// Drawing what Tiled, Aseprite and the atlas packers make.
public sealed unsafe partial class InkCanvas
{
    /// <summary>Draws the visible layers with the map's origin at x, y.</summary>
    public void DrawTiled(InkTiled map, int x, int y, in InkTiledView view = default)
    {
        using var call = Call.Begin();
        ink_draw_tiled(call.DrawOn(this), call.Use(map), x, y, view.ToNative(call));
        Check(call);
    }

    /// <summary>Draws one tile object as its map would, even if it is hidden.</summary>
    public void DrawTiledObject(InkTiledObject thing, int x, int y, in InkTiledView view = default)
    {
        using var call = Call.Begin();
        ink_draw_tiled_object(call.DrawOn(this), call.Use(thing), x, y, view.ToNative(call));
        Check(call);
    }

    /// <summary>Draws the frame that shows this long after a tag starts. With no tag, all loop.</summary>
    public void DrawAseprite(InkAseprite sprite, string? tag, TimeSpan time, int x, int y,
        in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_draw_aseprite(call.DrawOn(this), call.Use(sprite), call.Utf8OrNull(tag),
            Numbers.Milliseconds<ulong>(time), x, y, paint.ToNative(call));
        Check(call);
    }

    /// <summary>Draws a tag's frame, or the frame of that name, with its pivot at x, y.</summary>
    public void DrawAtlas(InkAtlas atlas, string? name, TimeSpan time, int x, int y, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_draw_atlas(call.DrawOn(this), call.Use(atlas), call.Utf8OrNull(name),
            Numbers.Milliseconds<ulong>(time), x, y, paint.ToNative(call));
        Check(call);
    }
}
