namespace Inkblit;

// A shape's colour goes through the paint like a texel. Outlines are one pixel thick, inside the area.
public sealed unsafe partial class InkCanvas
{
    public void DrawPixel(int x, int y, InkColor color, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_draw_pixel(call.DrawOn(this), x, y, color, paint.ToNative(call));
        Check(call);
    }

    public void DrawPoints(ReadOnlySpan<InkPoint> points, InkColor color, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        fixed (InkPoint* first = points)
        {
            ink_draw_points(call.DrawOn(this), first, (nuint)points.Length, color, paint.ToNative(call));
        }
        Check(call);
    }

    /// <summary>Includes both ends.</summary>
    public void DrawLine(int x0, int y0, int x1, int y1, InkColor color, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_draw_line(call.DrawOn(this), x0, y0, x1, y1, color, paint.ToNative(call));
        Check(call);
    }

    public void DrawRect(InkRect area, InkColor color, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_draw_rect(call.DrawOn(this), area.X, area.Y, area.Width, area.Height, color, paint.ToNative(call));
        Check(call);
    }

    public void FillRect(InkRect area, InkColor color, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_fill_rect(call.DrawOn(this), area.X, area.Y, area.Width, area.Height, color, paint.ToNative(call));
        Check(call);
    }

    public void DrawRoundedRect(InkRect area, int radius, InkColor color, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_draw_rounded_rect(call.DrawOn(this), area.X, area.Y, area.Width, area.Height, radius, color,
            paint.ToNative(call));
        Check(call);
    }

    public void FillRoundedRect(InkRect area, int radius, InkColor color, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_fill_rounded_rect(call.DrawOn(this), area.X, area.Y, area.Width, area.Height, radius, color,
            paint.ToNative(call));
        Check(call);
    }

    public void DrawEllipse(InkRect area, InkColor color, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_draw_ellipse(call.DrawOn(this), area.X, area.Y, area.Width, area.Height, color, paint.ToNative(call));
        Check(call);
    }

    public void FillEllipse(InkRect area, InkColor color, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_fill_ellipse(call.DrawOn(this), area.X, area.Y, area.Width, area.Height, color, paint.ToNative(call));
        Check(call);
    }

    public void DrawCircle(int x, int y, int radius, InkColor color, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_draw_circle(call.DrawOn(this), x, y, radius, color, paint.ToNative(call));
        Check(call);
    }

    public void FillCircle(int x, int y, int radius, InkColor color, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_fill_circle(call.DrawOn(this), x, y, radius, color, paint.ToNative(call));
        Check(call);
    }

    public void DrawPolygon(ReadOnlySpan<InkVertex> vertices, InkColor color, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        fixed (InkVertex* first = vertices)
        {
            ink_draw_polygon(call.DrawOn(this), first, (nuint)vertices.Length, color, paint.ToNative(call));
        }
        Check(call);
    }

    public void FillPolygon(ReadOnlySpan<InkVertex> vertices, InkColor color, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        fixed (InkVertex* first = vertices)
        {
            ink_fill_polygon(call.DrawOn(this), first, (nuint)vertices.Length, color, paint.ToNative(call));
        }
        Check(call);
    }

    /// <summary>Fills the pixels that have the value of the one at x, y, and are joined to it.</summary>
    public void FloodFill(int x, int y, InkColor color, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_flood_fill(call.DrawOn(this), x, y, color, paint.ToNative(call));
        Check(call);
    }
}
