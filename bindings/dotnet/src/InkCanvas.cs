namespace Inkblit;

/// <summary>Draws on a surface. Every draw clips. A canvas belongs to one thread at a time.</summary>
public sealed unsafe partial class InkCanvas : InkHandle<ink_canvas>
{
    /// <summary>Draws on a new surface.</summary>
    public InkCanvas(int width, int height, InkFormat format = InkFormat.Index8, InkPalette? palette = null,
        InkCells? cells = null)
        : this(new InkSurface(width, height, format, palette), cells)
    {
    }

    /// <summary>
    /// Draws on the target. Cells, which are of its size, give it colour clash. The inverse table,
    /// which matches RGB to a palette, has 4, 5, 6 or 8 bits a channel; 8 is exact.
    /// </summary>
    public InkCanvas(InkSurface target, InkCells? cells = null, int tableBits = 6)
    {
        using var call = Call.Begin();
        var options = new ink_canvas_options
        {
            target = call.Use(target),
            cells = call.UseOrNull(cells),
            table_bits = tableBits,
            error = call.Error,
        };
        ink_canvas* made;
        call.Check(ink_canvas_create(&made, &options));
        Pointer = made;
        Hold(target);
        Hold(cells);
        (Target, Cells) = (target, cells);
    }

    private InkCanvas(ink_canvas* native) : base(native) =>
        (Target, Cells) = (Part<InkSurface>(ink_canvas_target(native))!, Part<InkCells>(ink_canvas_cells(native)));

    /// <summary>What the canvas draws on.</summary>
    public InkSurface Target { get; }

    public InkCells? Cells { get; }

    /// <summary>Limits drawing to a part of the target.</summary>
    public InkRect Clip
    {
        get
        {
            using var call = Call.Begin();
            return ink_canvas_clip(call.Use(this));
        }
        set
        {
            using var call = Call.Begin();
            ink_canvas_set_clip(call.Use(this), &value);
        }
    }

    /// <summary>What is drawn at this point lands at the target's top left corner.</summary>
    public InkPoint Camera
    {
        get
        {
            using var call = Call.Begin();
            return ink_canvas_camera(call.Use(this));
        }
        set
        {
            using var call = Call.Begin();
            ink_canvas_set_camera(call.Use(this), value.X, value.Y);
        }
    }

    /// <summary>A 256x192 canvas with the Spectrum's palette and cells. Present it with clash.</summary>
    public static InkCanvas CreateZx(in InkZxCanvasOptions options = default)
    {
        using var call = Call.Begin();
        ink_canvas* made;
        call.Check(ink_zx_canvas_create(&made, options.ToNative(call)));
        return new(made);
    }

    public void ResetClip() => Clip = new InkRect(0, 0, Target.Width, Target.Height);

    /// <summary>Sets every pixel of the clip. The default is transparent black, or index 0.</summary>
    public void Clear(InkColor color = default)
    {
        using var call = Call.Begin();
        ink_clear(call.DrawOn(this), color);
        Check(call);
    }

    /// <summary>Draws a picture with its top left corner at x, y.</summary>
    public void Draw(InkSurface source, int x, int y, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_draw(call.DrawOn(this), call.Use(source), null, x, y, paint.ToNative(call));
        Check(call);
    }

    /// <summary>Draws a part of a picture with its top left corner at x, y.</summary>
    public void Draw(InkSurface source, InkRect frame, int x, int y, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_draw(call.DrawOn(this), call.Use(source), &frame, x, y, paint.ToNative(call));
        Check(call);
    }

    /// <summary>Draws a batch in order, each sprite with one of the paints.</summary>
    public void DrawSprites(InkSurface source, ReadOnlySpan<InkSprite> sprites,
        ReadOnlySpan<InkPaint> paints = default)
    {
        using var call = Call.Begin();
        var pointers = (ink_paint**)call.Allocate<nint>(paints.Length);
        for (int i = 0; i < paints.Length; i++)
        {
            pointers[i] = paints[i].ToNative(call);
        }
        fixed (InkSprite* first = sprites)
        {
            ink_draw_sprites(call.DrawOn(this), call.Use(source), first, (nuint)sprites.Length, pointers,
                (nuint)paints.Length);
        }
        Check(call);
    }

    /// <summary>A nine-slice panel: the source fills the area, with the corners round its centre unscaled.</summary>
    public void DrawPanel(InkSurface source, InkRect center, InkRect area, in InkPaint paint = default,
        InkRect? frame = null)
    {
        using var call = Call.Begin();
        ink_draw_panel(call.DrawOn(this), call.Use(source), call.CopyOrNull(frame), center, area,
            paint.ToNative(call));
        Check(call);
    }

    /// <summary>Draws textured triangles.</summary>
    public void DrawMesh(in InkMesh mesh, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_draw_mesh(call.DrawOn(this), mesh.ToNative(call), paint.ToNative(call));
        Check(call);
    }

    public void DrawTilemap(InkTilemap map, int x, int y, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_draw_tilemap(call.DrawOn(this), call.Use(map), x, y, paint.ToNative(call));
        Check(call);
    }

    public void DrawTile(InkTileset tileset, int tile, int x, int y, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_draw_tile(call.DrawOn(this), call.Use(tileset), (nuint)tile, x, y, paint.ToNative(call));
        Check(call);
    }

    public void DrawText(ReadOnlySpan<char> text, int x, int y, in InkTextStyle style = default,
        in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_draw_styled_text(call.DrawOn(this), call.Utf8(text), x, y, style.ToNative(call), paint.ToNative(call));
        Check(call);
    }

    /// <summary>Writes the whole target to a 32-bit surface of any size.</summary>
    public void Present(InkSurface window, in InkView view = default)
    {
        using var call = Call.Begin();
        // A failure is kept on the canvas too, with its message.
        _ = ink_present(call.DrawOn(this), call.Use(window), view.ToNative(call));
        Check(call);
    }

    /// <summary>The largest centred area of a window that shows the whole canvas, for a view.</summary>
    public InkRect FitArea(int windowWidth, int windowHeight, double pixelAspect = 1)
    {
        using var call = Call.Begin();
        return ink_fit_area(call.Use(this), windowWidth, windowHeight, pixelAspect);
    }

    /// <summary>The pixel of the target that a view shows at a pixel of the window, if any.</summary>
    public InkPoint? FromWindow(InkPoint point, in InkView view)
    {
        using var call = Call.Begin();
        return ink_view_to_canvas(call.Use(this), view.ToNative(call), &point) ? point : null;
    }

    private protected override void Destroy() => ink_canvas_destroy(Address);

    private void Check(Call call) => call.Check(ink_canvas_take_error(Address, call.Error));
}
