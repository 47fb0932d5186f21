using System.Buffers;

namespace Inkblit;

/// <summary>
/// Pixels, with a size, a format and perhaps a palette. Unless they are the caller's, they are in a
/// managed array, so a span of them stays valid whatever becomes of the surface.
/// </summary>
public sealed unsafe class InkSurface : InkHandle<ink_surface>
{
    private MemoryHandle pin;
    private InkPalette? palette;
    private bool wrapsPointer;

    /// <summary>A surface of zeroes.</summary>
    public InkSurface(int width, int height, InkFormat format = InkFormat.Index8, InkPalette? palette = null)
        : this((width, height), format)
    {
        // Past the limits there is no array, and the library refuses the size in its own words.
        long pixels = (long)width * height;
        if (width is > 0 and <= INK_MAX_SIDE && height is > 0 and <= INK_MAX_SIDE && pixels <= INK_MAX_PIXELS)
        {
            pin = GC.AllocateArray<byte>(RowBytes * height, pinned: true).AsMemory().Pin();
        }
        Create(new() { pixels = pin.Pointer }, palette);
    }

    private InkSurface((int Width, int Height) size, InkFormat format) =>
        (Width, Height, Format) = (size.Width, size.Height, format);

    public int Width { get; }
    public int Height { get; }
    public InkFormat Format { get; }

    /// <summary>Shared, not copied. Changing it leaves the pixels as they are.</summary>
    public InkPalette? Palette
    {
        get => palette;
        set
        {
            using var call = Call.Begin();
            ink_surface_set_palette(call.Use(this), call.UseOrNull(value));
            Hold(value);
            LetGo(palette);
            palette = value;
        }
    }

    private int RowBytes => Width * Format switch { InkFormat.Index8 => 1, InkFormat.GreyAlpha => 2, _ => 4 };

    /// <summary>The colour of a pixel in any format. It is all zero outside the surface.</summary>
    public InkRgba this[int x, int y]
    {
        get
        {
            using var call = Call.Begin();
            return ink_surface_color_at(call.Use(this), x, y);
        }
    }

    /// <summary>
    /// Uses an array in place, such as the Color[] of a MonoGame texture, with no gap between rows.
    /// It is pinned until the surface is destroyed.
    /// </summary>
    public static InkSurface Wrap<T>(T[] pixels, int width, int height, InkFormat format,
        InkPalette? palette = null) where T : unmanaged
    {
        ArgumentNullException.ThrowIfNull(pixels);
        var surface = new InkSurface((width, height), format);
        long bytes = (long)pixels.Length * sizeof(T), needed = (long)surface.RowBytes * height;
        if (bytes < needed)
        {
            throw new ArgumentException($"The array has {bytes} bytes, and needs {needed}.", nameof(pixels));
        }
        surface.pin = pixels.AsMemory().Pin();
        surface.Create(new() { pixels = surface.pin.Pointer }, palette);
        return surface;
    }

    /// <summary>
    /// Uses memory in place, such as the Scan0 and Stride that LockBits gives. The stride may be
    /// negative. The memory must be valid whenever the surface is used.
    /// </summary>
    public static InkSurface Wrap(nint pixels, int stride, int width, int height, InkFormat format,
        InkPalette? palette = null)
    {
        ArgumentNullException.ThrowIfNull(pixels, nameof(pixels));
        var surface = new InkSurface((width, height), format) { wrapsPointer = true };
        surface.Create(new() { pixels = (void*)pixels, stride = stride }, palette);
        return surface;
    }

    /// <summary>The picture that a file shows. Given data, the path only names it.</summary>
    public static InkSurface Load(string path, ReadOnlyMemory<byte>? data = null, Action<string>? warn = null)
    {
        using var file = new FileCall(path, warn);
        ink_surface* loaded;
        file.Call.Check(ink_surface_load(&loaded, file.Path, file.LoadOptions(data)));
        try
        {
            return CopyOf(loaded);
        }
        finally
        {
            ink_surface_destroy(loaded);
        }
    }

    /// <summary>A copy of a surface that a call of <see cref="Ink"/> gave, and of its palette.</summary>
    public static InkSurface CopyOf(ink_surface* source)
    {
        ArgumentNullException.ThrowIfNull(source);
        ink_palette* colors = ink_surface_palette(source);
        using InkPalette? palette = colors == null ? null : InkPalette.CopyOf(colors);
        var copy = new InkSurface(
            ink_surface_width(source), ink_surface_height(source), ink_surface_format(source), palette);
        for (int y = 0; y < copy.Height; y++)
        {
            new ReadOnlySpan<byte>(ink_surface_row(source, y), copy.RowBytes).CopyTo(copy.Row(y));
        }
        return copy;
    }

    /// <summary>Saves PNG, GIF or BMP, by the extension.</summary>
    public void Save(string path, Action<string>? warn = null)
    {
        using var file = new FileCall(path, warn);
        file.Call.Check(ink_surface_save(file.Call.Use(this), file.Path, file.SaveOptions()));
    }

    /// <summary>The bytes of a row, to read or to change.</summary>
    public Span<byte> Row(int y)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(y);
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(y, Height);
        using var call = Call.Begin();
        return new Span<byte>(ink_surface_row(call.Use(this), y), RowBytes);
    }

    /// <summary>Points a surface that wraps a pointer at other memory, such as the next lock's.</summary>
    public void SetPixels(nint pixels, int stride)
    {
        if (!wrapsPointer)
        {
            throw new InvalidOperationException("This surface does not wrap a pointer.");
        }
        using var call = Call.Begin();
        call.Check(ink_surface_set_pixels(call.Use(this), (void*)pixels, stride));
    }

    private protected override void Destroy(ink_surface* native)
    {
        ink_surface_destroy(native);
        pin.Dispose();
    }

    private void Create(ink_surface_options options, InkPalette? colors)
    {
        using var call = Call.Begin();
        (options.width, options.height, options.format) = (Width, Height, Format);
        options.error = call.Error;
        ink_surface* made;
        InkStatus status = ink_surface_create(&made, &options);
        if (status != InkStatus.Ok)
        {
            pin.Dispose();
        }
        call.Check(status);
        Pointer = made;
        Palette = colors;
    }
}
