namespace Inkblit;

/// <summary>Up to 256 RGBA entries. An edit shows in every surface and tileset that shares it.</summary>
public sealed unsafe class InkPalette : InkHandle<ink_palette>
{
    /// <summary>Entries of opaque black.</summary>
    public InkPalette(int count = INK_MAX_COLORS) => Create(new() { count = (nuint)count });

    public InkPalette(ReadOnlySpan<InkRgba> colors)
    {
        ArgumentOutOfRangeException.ThrowIfZero(colors.Length);
        fixed (InkRgba* first = colors)
        {
            Create(new() { colors = first, count = (nuint)colors.Length });
        }
    }

    /// <summary>Opaque entries, each 0xRRGGBB.</summary>
    public InkPalette(ReadOnlySpan<int> rgb)
    {
        ArgumentOutOfRangeException.ThrowIfZero(rgb.Length);
        fixed (int* first = rgb)
        {
            Create(new() { rgb = (uint*)first, count = (nuint)rgb.Length });
        }
    }

    /// <summary>Takes over a share of a palette that a call of <see cref="Ink"/> made.</summary>
    public InkPalette(ink_palette* native) => Pointer = native;

    public int Count
    {
        get
        {
            using var call = Call.Begin();
            return (int)ink_palette_count(call.Use(this));
        }
    }

    /// <summary>Entries past the count read as opaque black, and setting one grows the palette.</summary>
    public InkRgba this[int index]
    {
        get
        {
            ArgumentOutOfRangeException.ThrowIfNegative(index);
            ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(index, INK_MAX_COLORS);
            using var call = Call.Begin();
            return ink_palette_colors(call.Use(this))[index];
        }
        set => Set(index, new ReadOnlySpan<InkRgba>(in value));
    }

    /// <summary>A built-in palette, such as "vga", "gameboy" or "zx".</summary>
    public static InkPalette Builtin(string name)
    {
        using var file = new FileCall(name, null);
        ink_palette* made;
        file.Call.Check(ink_palette_builtin(&made, file.Path, file.LoadOptions(null)));
        return new InkPalette(made);
    }

    /// <summary>A palette file or a picture's palette. Given data, the path only names it.</summary>
    public static InkPalette Load(string path, ReadOnlyMemory<byte>? data = null, Action<string>? warn = null)
    {
        using var file = new FileCall(path, warn);
        ink_palette* made;
        file.Call.Check(ink_palette_load(&made, file.Path, file.LoadOptions(data)));
        return new InkPalette(made);
    }

    public void Save(string path, Action<string>? warn = null)
    {
        using var file = new FileCall(path, warn);
        file.Call.Check(ink_palette_save(file.Call.Use(this), file.Path, file.SaveOptions()));
    }

    public InkPalette Copy()
    {
        using var call = Call.Begin();
        return CopyOf(call.Use(this));
    }

    public void Set(int first, ReadOnlySpan<InkRgba> colors)
    {
        using var call = Call.Begin();
        fixed (InkRgba* entries = colors)
        {
            call.Check(ink_palette_set(call.Use(this), (nuint)first, entries, (nuint)colors.Length));
        }
    }

    /// <summary>Colour matching never picks a reserved entry.</summary>
    public void Reserve(int first, int count, bool reserved = true)
    {
        using var call = Call.Begin();
        call.Check(ink_palette_reserve(call.Use(this), (nuint)first, (nuint)count, reserved));
    }

    /// <summary>The ranges that rotate as the tick advances.</summary>
    public void SetCycles(ReadOnlySpan<InkCycle> cycles)
    {
        using var call = Call.Begin();
        fixed (InkCycle* first = cycles)
        {
            call.Check(ink_palette_set_cycles(call.Use(this), first, (nuint)cycles.Length));
        }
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
        call.Check(ink_palette_multiply(call.Use(this), call.Use(source), color));
    }

    /// <summary>Becomes the source, this many 255ths of the way to the other.</summary>
    public void SetMixed(InkPalette source, InkPalette other, byte amount)
    {
        using var call = Call.Begin();
        call.Check(ink_palette_mix(call.Use(this), call.Use(source), call.Use(other), amount));
    }

    /// <summary>The opaque, unreserved entry nearest to an RGB colour, or -1.</summary>
    public int Nearest(InkColor color)
    {
        using var call = Call.Begin();
        return ink_palette_nearest(call.Use(this), color);
    }

    internal static InkPalette CopyOf(ink_palette* source)
    {
        var copy = new InkPalette((ink_palette*)null);
        copy.Create(new() { copy = source });
        return copy;
    }

    private protected override void Destroy(ink_palette* native) => ink_palette_destroy(native);

    private void Create(ink_palette_options options)
    {
        using var call = Call.Begin();
        options.error = call.Error;
        ink_palette* made;
        call.Check(ink_palette_create(&made, &options));
        Pointer = made;
    }
}
