using System.Buffers;

namespace Inkblit;

/// <summary>Pixels, with a size, a format and perhaps a palette.</summary>
public sealed unsafe class InkSurface : InkHandle<ink_surface>, IPart<InkSurface>, IInkArt
{
    private MemoryHandle pin;
    private bool wrapsPointer;
    private InkPalette? palette;

    /// <summary>A surface of zeroes.</summary>
    public InkSurface(int width, int height, InkFormat format = InkFormat.Index8, InkPalette? palette = null)
        : this(Create(new() { width = width, height = height, format = format }, palette)) =>
        this.palette = palette;

    internal InkSurface(ink_surface* native, InkHandle? owner = null) : base(native, owner) =>
        (Width, Height, Format) = (ink_surface_width(native), ink_surface_height(native), ink_surface_format(native));

    public int Width { get; }
    public int Height { get; }
    public InkFormat Format { get; }

    /// <summary>Shared, not copied. Changing it leaves the pixels as they are.</summary>
    public InkPalette? Palette
    {
        get
        {
            using var call = Call.Begin();
            ink_palette* native = ink_surface_palette(call.Use(this));
            if (native != null && palette is null or { IsDisposed: true })
            {
                palette = InkPalette.Share(native);
            }
            return palette;
        }
        set
        {
            // The owner of a part, such as a map, has pointers of its own to the palette.
            if (Root != this)
            {
                throw new InvalidOperationException("This surface is a part of another object, and keeps "
                    + "its palette. Edit that, or give the paint or the view another.");
            }
            using var call = Call.Begin();
            ink_surface_set_palette(call.Use(this), call.UseOrNull(value));
            palette = value;
        }
    }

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
        long bytes = (long)pixels.Length * sizeof(T), needed = (long)width * height * PixelBytes(format);
        if (bytes < needed)
        {
            throw new ArgumentException($"The array has {bytes} bytes, and needs {needed}.", nameof(pixels));
        }
        fixed (T* first = pixels)
        {
            ink_surface* made = Create(
                new() { pixels = first, width = width, height = height, format = format }, palette);
            return new(made) { pin = pixels.AsMemory().Pin(), palette = palette };
        }
    }

    /// <summary>
    /// Uses memory in place, such as the Scan0 and Stride that LockBits gives. The pointer is to the
    /// top row, and the stride may be negative. The memory must be valid whenever the surface is used.
    /// </summary>
    public static InkSurface Wrap(nint pixels, int stride, int width, int height, InkFormat format,
        InkPalette? palette = null)
    {
        ArgumentNullException.ThrowIfNull((void*)pixels, nameof(pixels));
        ink_surface* made = Create(
            new() { pixels = (void*)pixels, stride = stride, width = width, height = height, format = format },
            palette);
        return new(made) { wrapsPointer = true, palette = palette };
    }

    /// <summary>Loads the picture that a file shows, whatever its format.</summary>
    public static InkSurface Load(string path, in InkLoadOptions options = default)
    {
        using var call = Call.Begin();
        ink_surface* made;
        call.Check(ink_surface_load(&made, call.Utf8(path), options.ToNative(call)));
        return new(made);
    }

    /// <summary>Saves PNG, GIF or BMP.</summary>
    public void Save(string path, in InkSaveOptions options = default)
    {
        using var call = Call.Begin();
        call.Check(ink_surface_save(call.Use(this), call.Utf8(path), options.ToNative(call)));
    }

    /// <summary>The bytes of a row, to read or to change.</summary>
    public Span<byte> Row(int y)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(y);
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(y, Height);
        using var call = Call.Begin();
        return new(ink_surface_row(call.Use(this), y), Width * PixelBytes(Format));
    }

    /// <summary>A surface that shares these pixels, where they are now.</summary>
    public InkSurface Slice(InkRect area)
    {
        using var call = Call.Begin();
        var slice = new InkSurface(Create(new() { parent = call.Use(this), area = area }, null));
        slice.Hold(this);
        return slice;
    }

    /// <summary>Points a surface that wraps a pointer at other memory, such as the next lock's.</summary>
    public void SetPixels(nint pixels, int stride)
    {
        if (!wrapsPointer)
        {
            throw new InvalidOperationException("This surface does not wrap a pointer.");
        }
        using var call = Call.Begin();
        call.Check(ink_surface_set_pixels(call.Use(this), (void*)pixels, stride),
            "give a pointer, and a stride of at least a row");
    }

    /// <summary>Makes an indexed picture, with the given palette or a made one.</summary>
    public InkSurface Convert(in InkConvertOptions options = default)
    {
        using var call = Call.Begin();
        ink_surface* made;
        call.Check(ink_convert(&made, call.Use(this), options.ToNative(call)));
        return new(made);
    }

    /// <summary>Makes a picture that a tile console can show, ready to pack.</summary>
    public InkSurface Convert(InkMachine machine, in InkConvertOptions options = default)
    {
        using var call = Call.Begin();
        ink_surface* made;
        call.Check(ink_convert_console(&made, call.Use(this), machine, options.ToNative(call)));
        return new(made);
    }

    static InkSurface IPart<InkSurface>.Of(InkHandle owner, void* native) => new((ink_surface*)native, owner);

    void IInkArt.AddColors(Call call, ink_palette_builder* builder) =>
        ink_palette_builder_add(builder, call.Use(this));

    private protected override void Destroy()
    {
        ink_surface_destroy(Address);
        pin.Dispose();
    }

    private static int PixelBytes(InkFormat format) =>
        format switch { InkFormat.Index8 => 1, InkFormat.GreyAlpha => 2, _ => 4 };

    private static ink_surface* Create(ink_surface_options options, InkPalette? palette)
    {
        using var call = Call.Begin();
        options.palette = call.UseOrNull(palette);
        options.allocator = ManagedMemory.Allocator;
        options.error = call.Error;
        ink_surface* made;
        call.Check(ink_surface_create(&made, &options));
        return made;
    }
}
