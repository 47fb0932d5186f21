namespace Inkblit;

// Drawing what is in a machine's own bytes.
public sealed unsafe partial class InkCanvas
{
    /// <summary>Draws NES pattern bytes as a sheet of tiles, coloured by the paint's palette and bank.</summary>
    public void DrawChr(ReadOnlySpan<byte> chr, int columns, int x, int y, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        fixed (byte* bytes = chr)
        {
            ink_draw_chr(call.DrawOn(this), bytes, (nuint)chr.Length, columns, x, y, paint.ToNative(call));
        }
        Check(call);
    }

    /// <summary>Draws a console's map, or its tiles as a sheet, from the bytes as they are now.</summary>
    public void DrawGraphics(InkGraphics graphics, int x, int y, in InkPaint paint = default)
    {
        using var call = Call.Begin();
        ink_canvas* canvas = call.DrawOn(this);
        ink_tilemap* map = ink_graphics_tilemap(call.Use(graphics));
        call.Check(map == null ? InkStatus.Memory : InkStatus.Ok);
        ink_draw_tilemap(canvas, map, x, y, paint.ToNative(call));
        Check(call);
    }

    /// <summary>Draws a Spectrum screen at 0, 0, with its bitmap and attributes if there are cells.</summary>
    public void DrawZx(InkZxScreen screen)
    {
        using var call = Call.Begin();
        ink_draw_zx(call.DrawOn(this), call.Use(screen));
        Check(call);
    }

    /// <summary>Draws a frame with its own attributes.</summary>
    public void DrawZxSprite(InkZxSprites sprites, int frame, int x, int y, InkFlip flip = InkFlip.None)
    {
        using var call = Call.Begin();
        ink_draw_zx_sprite(call.DrawOn(this), call.Use(sprites), Numbers.As<nuint>(frame), x, y, (uint)flip);
        Check(call);
    }

    /// <summary>Marks up the checked picture, which the canvas already shows from 0, 0 at this scale.</summary>
    public void DrawReport(InkReport report, int scale)
    {
        using var call = Call.Begin();
        ink_draw_report(call.DrawOn(this), call.Use(report), scale);
        Check(call);
    }
}
