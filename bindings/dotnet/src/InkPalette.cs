namespace Inkblit;

/// <summary>Up to 256 RGBA entries. An edit shows in every surface and tileset that shares it.</summary>
public sealed unsafe class InkPalette : InkHandle<ink_palette>, IPart<InkPalette>
{
    private const string RangeRule = "the entries must lie from 0 to 255";

    private bool hasShare = true;

    /// <summary>Entries of opaque black.</summary>
    public InkPalette(int count = INK_MAX_COLORS)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(count);
        Pointer = Create(new() { count = (nuint)count });
    }

    public InkPalette(ReadOnlySpan<InkRgba> colors) : this(colors.Length) => Set(0, colors);

    /// <summary>Opaque entries, each 0xRRGGBB.</summary>
    public InkPalette(ReadOnlySpan<int> rgb)
    {
        ArgumentOutOfRangeException.ThrowIfZero(rgb.Length);
        fixed (int* first = rgb)
        {
            Pointer = Create(new() { rgb = (uint*)first, count = (nuint)rgb.Length });
        }
    }

    internal InkPalette(ink_palette* native, InkHandle? owner = null) : base(native, owner)
    {
    }

    /// <summary>The names that <see cref="Builtin"/> takes.</summary>
    public static ImmutableArray<string> BuiltinNames =>
    [
        .. Enumerable.Range(0, int.MaxValue)
            .Select(index => Call.Text(ink_palette_builtin_name((nuint)index)))
            .TakeWhile(name => name.Length > 0),
    ];

    public int Count => Colors.Length;

    public ReadOnlySpan<InkRgba> Colors
    {
        get
        {
            using var call = Call.Begin();
            return new(ink_palette_colors(call.Use(this)), (int)ink_palette_count(Address));
        }
    }

    /// <summary>The ranges that rotate as the tick advances.</summary>
    public ReadOnlySpan<InkCycle> Cycles
    {
        get
        {
            using var call = Call.Begin();
            nuint count;
            InkCycle* first = ink_palette_cycles(call.Use(this), &count);
            return new(first, (int)count);
        }
    }

    /// <summary>Entries past the count read as opaque black, and setting one grows the palette.</summary>
    public InkRgba this[int index]
    {
        get
        {
            using var call = Call.Begin();
            return ink_palette_colors(call.Use(this))[Numbers.As<byte>(index)];
        }
        set => Set(index, new ReadOnlySpan<InkRgba>(in value));
    }

    /// <summary>A copy of a built-in palette, such as "vga", "gameboy" or "zx".</summary>
    public static InkPalette Builtin(string name)
    {
        using var call = Call.Begin();
        ink_palette* made;
        call.Check(ink_palette_builtin(&made, call.Utf8(name), default(InkLoadOptions).ToNative(call)));
        return new(made);
    }

    /// <summary>Loads a palette file, or a picture's palette.</summary>
    public static InkPalette Load(string path, in InkLoadOptions options = default)
    {
        using var call = Call.Begin();
        ink_palette* made;
        call.Check(ink_palette_load(&made, call.Utf8(path), options.ToNative(call)));
        return new(made);
    }

    /// <summary>A screen's palette, with the exact colours of its art while those fit.</summary>
    public static InkPalette Build(ReadOnlySpan<IInkArt> art, ReadOnlySpan<InkColor> colors = default,
        in InkPaletteBuilderOptions options = default)
    {
        using var call = Call.Begin();
        ink_palette_builder* builder;
        call.Check(ink_palette_builder_create(&builder, options.ToNative(call)));
        try
        {
            foreach (IInkArt each in art)
            {
                ArgumentNullException.ThrowIfNull(each, nameof(art));
                each.AddColors(call, builder);
            }
            foreach (InkColor color in colors)
            {
                ink_palette_builder_add_color(builder, color);
            }
            ink_palette* made;
            call.Check(ink_palette_build(&made, builder, call.Error));
            return new(made);
        }
        finally
        {
            ink_palette_builder_destroy(builder);
        }
    }

    /// <summary>One palette to convert several pictures to, with otherwise the same options.</summary>
    public static InkPalette Convert(ReadOnlySpan<InkSurface> pictures, in InkConvertOptions options = default)
    {
        using var call = Call.Begin();
        ink_palette* made;
        call.Check(ink_convert_palette(&made, call.UseAll<ink_surface, InkSurface>(pictures),
            (nuint)pictures.Length, options.ToNative(call)));
        return new(made);
    }

    public void Save(string path, in InkSaveOptions options = default)
    {
        using var call = Call.Begin();
        call.Check(ink_palette_save(call.Use(this), call.Utf8(path), options.ToNative(call)));
    }

    public InkPalette Copy()
    {
        using var call = Call.Begin();
        return new(Create(new() { copy = call.Use(this) }));
    }

    public void Set(int first, ReadOnlySpan<InkRgba> colors)
    {
        using var call = Call.Begin();
        fixed (InkRgba* entries = colors)
        {
            call.Check(ink_palette_set(call.Use(this), (nuint)first, entries, (nuint)colors.Length), RangeRule);
        }
    }

    public void SetCycles(ReadOnlySpan<InkCycle> cycles)
    {
        using var call = Call.Begin();
        fixed (InkCycle* first = cycles)
        {
            call.Check(ink_palette_set_cycles(call.Use(this), first, (nuint)cycles.Length),
                "give up to 32 cycles, each within the palette and with a period");
        }
    }

    /// <summary>Colour matching never picks a reserved entry.</summary>
    public void Reserve(int first, int count, bool reserved = true)
    {
        using var call = Call.Begin();
        call.Check(ink_palette_reserve(call.Use(this), (nuint)first, (nuint)count, reserved), RangeRule);
    }

    public bool IsReserved(int index)
    {
        using var call = Call.Begin();
        return ink_palette_is_reserved(call.Use(this), (nuint)index);
    }

    /// <summary>Becomes the source, this many 255ths of the way to white.</summary>
    public void SetBrightened(InkPalette source, byte amount)
    {
        using var call = Call.Begin();
        call.Check(ink_palette_brighten(call.Use(this), call.Use(source), amount));
    }

    /// <summary>Becomes the source, multiplied by an RGB colour.</summary>
    public void SetMultiplied(InkPalette source, InkColor color)
    {
        using var call = Call.Begin();
        call.Check(ink_palette_multiply(call.Use(this), call.Use(source), color), "the colour must be RGB");
    }

    /// <summary>Becomes the source, with an RGB colour added.</summary>
    public void SetAdded(InkPalette source, InkColor color)
    {
        using var call = Call.Begin();
        call.Check(ink_palette_add(call.Use(this), call.Use(source), color), "the colour must be RGB");
    }

    /// <summary>Becomes the source, this many 255ths of the way to the other.</summary>
    public void SetMixed(InkPalette source, InkPalette other, byte amount)
    {
        using var call = Call.Begin();
        call.Check(ink_palette_mix(call.Use(this), call.Use(source), call.Use(other), amount));
    }

    /// <summary>Becomes the source, as presenting shows it at this tick.</summary>
    public void SetRotated(InkPalette source, int tick)
    {
        using var call = Call.Begin();
        call.Check(ink_palette_rotate(call.Use(this), call.Use(source), (uint)tick));
    }

    /// <summary>The opaque, unreserved entry nearest to an RGB colour, or -1.</summary>
    public int Nearest(InkColor color)
    {
        using var call = Call.Begin();
        return ink_palette_nearest(call.Use(this), color);
    }

    static InkPalette IPart<InkPalette>.Of(InkHandle owner, void* native) => new((ink_palette*)native, owner);

    /// <summary>
    /// A wrapper that outlasts whatever has the palette now. Only a surface can take a share of a
    /// palette that already exists, so it holds one.
    /// </summary>
    internal static InkPalette Share(ink_palette* native)
    {
        using var holder = new InkSurface(1, 1);
        ink_surface_set_palette(holder.Address, native);
        var palette = new InkPalette(native) { hasShare = false };
        palette.Hold(holder);
        return palette;
    }

    private protected override void Destroy() => ink_palette_destroy(hasShare ? Address : null);

    private static ink_palette* Create(ink_palette_options options)
    {
        using var call = Call.Begin();
        options.allocator = ManagedMemory.Allocator;
        options.error = call.Error;
        ink_palette* made;
        call.Check(ink_palette_create(&made, &options));
        return made;
    }
}

/// <summary>What <see cref="InkPalette.Build"/> takes: a surface, font, sprite, atlas or Tiled map.</summary>
public unsafe interface IInkArt
{
    internal void AddColors(Call call, ink_palette_builder* builder);
}
