namespace Inkblit;

/// <summary>Tiles, a map of any size and a palette, in one console's bytes.</summary>
public sealed unsafe class InkGraphics : InkHandle<ink_graphics>
{
    private const string EditRule = "the graphics or the console have no such place or value";

    /// <summary>Copies the parts. Any may be left out.</summary>
    public InkGraphics(in InkGraphicsOptions options)
    {
        using var call = Call.Begin();
        ink_graphics* made;
        call.Check(ink_graphics_create(&made, options.ToNative(call)));
        Pointer = made;
    }

    private InkGraphics(ink_graphics* native) : base(native)
    {
    }

    public InkGraphicsInfo Info
    {
        get
        {
            using var call = Call.Begin();
            return Part<InkGraphicsInfo>(ink_graphics_describe(call.Use(this)))!;
        }
    }

    /// <summary>A cell of the map. On the NES, 2x2 cells share a sub-palette.</summary>
    public InkGraphicsCell this[int column, int row]
    {
        get
        {
            using var call = Call.Begin();
            return ink_graphics_cell_at(call.Use(this), column, row);
        }
        set
        {
            using var call = Call.Begin();
            call.Check(ink_graphics_set_cell(call.Use(this), column, row, value), EditRule);
        }
    }

    /// <summary>Packs a picture that the console can show. Any other is refused.</summary>
    public static InkGraphics Pack(InkSurface picture, in InkPackOptions options) => Pack([picture], options)[0];

    /// <summary>Packs to one set of tiles. Maps give a result each; a sheet or sprites give one.</summary>
    public static InkGraphics[] Pack(ReadOnlySpan<InkSurface> pictures, in InkPackOptions options)
    {
        if (!options.Priority.IsEmpty && options.Priority.Length != pictures.Length)
        {
            throw new ArgumentException("Priority needs an entry for each picture.", nameof(options));
        }
        using var call = Call.Begin();
        var made = (ink_graphics**)call.Allocate<nint>(pictures.Length);
        call.Check(ink_pack(made, call.UseAll<ink_surface, InkSurface>(pictures), (nuint)pictures.Length,
            options.ToNative(call)));
        int count = options.Kind == InkPackKind.Map ? pictures.Length : 1;
        return [.. Enumerable.Range(0, count).Select(index => new InkGraphics(made[index]))];
    }

    /// <summary>The bytes of a part, to read or to edit in place.</summary>
    public Span<byte> Bytes(InkPart part)
    {
        using var call = Call.Begin();
        nuint length;
        byte* bytes = ink_graphics_bytes(call.Use(this), part, &length);
        return new(bytes, checked((int)length));
    }

    public int GetTexel(int tile, int x, int y)
    {
        using var call = Call.Begin();
        return ink_graphics_texel(call.Use(this), tile, x, y);
    }

    public void SetTexel(int tile, int x, int y, int value)
    {
        using var call = Call.Begin();
        call.Check(ink_graphics_set_texel(call.Use(this), tile, x, y, value), EditRule);
    }

    /// <summary>An entry is sub-palette * colours + value.</summary>
    public InkRgba GetColor(int entry)
    {
        using var call = Call.Begin();
        return ink_graphics_color(call.Use(this), entry);
    }

    /// <summary>Takes RGB, or as an index a NES colour number or a Game Boy shade.</summary>
    public void SetColor(int entry, InkColor color)
    {
        using var call = Call.Begin();
        call.Check(ink_graphics_set_color(call.Use(this), entry, color), EditRule);
    }

    /// <summary>Makes an indexed picture of the map or the sheet.</summary>
    public InkSurface Render()
    {
        using var call = Call.Begin();
        ink_surface* made;
        call.Check(ink_graphics_render(&made, call.Use(this), call.Error));
        return new(made);
    }

    /// <summary>Saves one part as bytes, C or assembler source, by default as the extension says.</summary>
    public void Save(InkPart part, string path, in InkDataOptions data = default, in InkSaveOptions options = default)
    {
        using var call = Call.Begin();
        call.Check(ink_graphics_save(call.Use(this), part, call.Utf8(path), data.ToNative(call),
            options.ToNative(call)));
    }

    private protected override void Destroy() => ink_graphics_destroy(Address);
}

public sealed unsafe partial class InkMachineInfo
{
    public static InkMachineInfo Of(InkMachine machine)
    {
        ink_machine_info* facts = ink_machine_describe(machine);
        return facts != null ? new(null, facts) : throw new ArgumentOutOfRangeException(nameof(machine));
    }
}
