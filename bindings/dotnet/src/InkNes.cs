namespace Inkblit;

/// <summary>
/// The NES picture processor. Its memory is the caller's, such as slices of a ROM, and is read at
/// each call, so an edit shows in the next frame.
/// </summary>
public sealed unsafe class InkNes
{
    public const int Width = INK_NES_WIDTH, Height = INK_NES_HEIGHT;

    /// <summary>16 bytes a tile. The first 512 tiles show.</summary>
    public Memory<byte> Chr { get; set; }
    /// <summary>1024 bytes, which repeat; 2048, mirrored; or 4096.</summary>
    public Memory<byte> Nametables { get; set; }
    /// <summary>16 or 32 colour numbers. Default: greys.</summary>
    public Memory<byte> Palette { get; set; }
    /// <summary>Up to 64 sprites: Y - 1, tile, attributes, X.</summary>
    public Memory<byte> Oam { get; set; }
    /// <summary>The RGB of each colour number: 192 or 1536 bytes. Default: an NTSC television's.</summary>
    public Memory<byte> Master { get; set; }
    /// <summary>PPUCTRL.</summary>
    public byte Ctrl { get; set; }
    /// <summary>PPUMASK. Default: both layers, from edge to edge.</summary>
    public byte Mask { get; set; } = INK_NES_MASK_ALL;
    public int ScrollX { get; set; }
    public int ScrollY { get; set; }
    public InkNesMirroring Mirroring { get; set; }
    /// <summary>Shows more than eight on a line.</summary>
    public bool UnlimitedSprites { get; set; }

    /// <summary>Loads a .nss, a .nam with the files beside it, or the tiles of a .chr or a cartridge.</summary>
    public static InkNes Load(string path, in InkLoadOptions options = default)
    {
        using var call = Call.Begin();
        ink_nes_screen* made;
        call.Check(ink_nes_load(&made, call.Utf8(path), options.ToNative(call)));
        return Take(made);
    }

    /// <summary>Makes a background from any picture.</summary>
    public static InkNes Convert(InkSurface picture, in InkConvertOptions options = default)
    {
        using var call = Call.Begin();
        ink_nes_screen* made;
        call.Check(ink_convert_nes(&made, call.Use(picture), options.ToNative(call)));
        return Take(made);
    }

    /// <summary>Saves a .nam with the .chr and .pal of the same name, or only a .chr.</summary>
    public void Save(string path, in InkSaveOptions options = default)
    {
        using var call = Call.Begin();
        byte* name = call.Utf8(path);
        ink_save_options* saving = options.ToNative(call);
        var contents = new ink_nes_options { state = ToNative(call), error = call.Error };
        ink_nes_screen* screen;
        call.Check(ink_nes_create(&screen, &contents));
        InkStatus status = ink_nes_save(screen, name, saving);
        ink_nes_destroy(screen);
        call.Check(status);
    }

    /// <summary>Writes all the lines, or some. An indexed target receives colour numbers.</summary>
    public void Render(InkSurface target, int firstLine = 0, int lineCount = 0)
    {
        using var call = Call.Begin();
        var view = new ink_nes_view
        {
            first_line = firstLine,
            line_count = lineCount,
            master = call.Pin<byte>(Master),
            master_length = (nuint)Master.Length,
            error = call.Error,
        };
        call.Check(ink_nes_render(call.Use(target), ToNative(call), &view));
    }

    /// <summary>What is under a point of the picture, if anything.</summary>
    public InkNesHit? Pick(int x, int y, InkNesLayer layer = InkNesLayer.Visible)
    {
        using var call = Call.Begin();
        InkNesHit hit;
        return ink_nes_pick(&hit, ToNative(call), x, y, layer) ? hit : null;
    }

    /// <summary>
    /// An entry for each of these colour numbers, for drawing tiles. Without any, all 64, for an
    /// indexed target.
    /// </summary>
    public InkPalette CreatePalette(ReadOnlyMemory<byte> colors = default)
    {
        using var call = Call.Begin();
        var options = new ink_nes_palette_options
        {
            master = call.Pin<byte>(Master),
            master_length = (nuint)Master.Length,
            colors = call.Pin(colors),
            color_count = (nuint)colors.Length,
            mask = INK_NES_MASK(Mask),
            allocator = ManagedMemory.Allocator,
            error = call.Error,
        };
        ink_palette* made;
        call.Check(ink_nes_palette_create(&made, &options));
        return new InkPalette(made);
    }

    public int GetTexel(int tile, int x, int y)
    {
        using var call = Call.Begin();
        return ink_nes_texel(call.Pin<byte>(Chr), (nuint)Chr.Length, tile, x, y);
    }

    /// <summary>Sets a texel of a tile to a value from 0 to 3.</summary>
    public void SetTexel(int tile, int x, int y, int value)
    {
        using var call = Call.Begin();
        call.Check(ink_nes_set_texel(call.Pin<byte>(Chr), (nuint)Chr.Length, tile, x, y, value),
            "give a texel of a tile in the CHR, and a value from 0 to 3");
    }

    public int GetTile(int column, int row, int nametable = 0)
    {
        using var call = Call.Begin();
        return ink_nes_tile(Nametable(call, nametable), column, row);
    }

    public void SetTile(int column, int row, int tile, int nametable = 0)
    {
        using var call = Call.Begin();
        call.Check(ink_nes_set_tile(Nametable(call, nametable), column, row, tile),
            "give a place in the 32x30 tiles, and a tile from 0 to 511");
    }

    public int GetAttribute(int column, int row, int nametable = 0)
    {
        using var call = Call.Begin();
        return ink_nes_attribute(Nametable(call, nametable), column, row);
    }

    /// <summary>Sets the sub-palette, 0 to 3, of the 2x2 tiles that include this one.</summary>
    public void SetAttribute(int column, int row, int subpalette, int nametable = 0)
    {
        using var call = Call.Begin();
        call.Check(ink_nes_set_attribute(Nametable(call, nametable), column, row, subpalette),
            "give a place in the 32x30 tiles, and a sub-palette from 0 to 3");
    }

    internal ink_nes_state* ToNative(Call call) => call.Copy(new ink_nes_state
    {
        chr = call.Pin<byte>(Chr),
        chr_length = (nuint)Chr.Length,
        nametables = call.Pin<byte>(Nametables),
        nametables_length = (nuint)Nametables.Length,
        palette = call.Pin<byte>(Palette),
        palette_length = (nuint)Palette.Length,
        oam = call.Pin<byte>(Oam),
        oam_length = (nuint)Oam.Length,
        ctrl = Ctrl,
        mask = INK_NES_MASK(Mask),
        scroll_x = ScrollX,
        scroll_y = ScrollY,
        mirroring = Mirroring,
        unlimited_sprites = UnlimitedSprites ? 1 : 0,
    });

    internal static InkNes CopyOf(ink_nes_screen* screen)
    {
        ink_nes_state* state = ink_nes_state_of(screen);
        return new InkNes
        {
            Chr = Part(screen, InkNesPart.Chr),
            Nametables = Part(screen, InkNesPart.Nametables),
            Palette = Part(screen, InkNesPart.Palette),
            Oam = Part(screen, InkNesPart.Oam),
            Master = Part(screen, InkNesPart.Master),
            Ctrl = (byte)state->ctrl,
            Mask = (byte)(state->mask == 0 ? INK_NES_MASK_ALL : state->mask),
            ScrollX = state->scroll_x,
            ScrollY = state->scroll_y,
            Mirroring = state->mirroring,
            UnlimitedSprites = state->unlimited_sprites != 0,
        };
    }

    private static InkNes Take(ink_nes_screen* screen)
    {
        InkNes nes = CopyOf(screen);
        ink_nes_destroy(screen);
        return nes;
    }

    private static byte[] Part(ink_nes_screen* screen, InkNesPart part)
    {
        nuint length;
        byte* bytes = ink_nes_bytes(screen, part, &length);
        return new ReadOnlySpan<byte>(bytes, (int)length).ToArray();
    }

    private byte* Nametable(Call call, int nametable)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(nametable);
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(nametable, Nametables.Length / INK_NES_NAMETABLE_BYTES);
        return call.Pin<byte>(Nametables) + (nametable * INK_NES_NAMETABLE_BYTES);
    }
}
