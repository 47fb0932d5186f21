namespace Inkblit;

/// <summary>Tiles of one size, numbered from 0, row by row.</summary>
public sealed unsafe class InkTileset : InkHandle<ink_tileset>
{
    /// <summary>Copies a sheet's tiles. The height defaults to the width, and the palette to the sheet's.</summary>
    public InkTileset(InkSurface sheet, int tileWidth = 8, int tileHeight = 0, int margin = 0,
        int spacing = 0, InkPalette? palette = null)
    {
        using var call = Call.Begin();
        Create(call, palette, new()
        {
            sheet = call.Use(sheet),
            tile_width = tileWidth,
            tile_height = tileHeight,
            margin = margin,
            spacing = spacing,
        });
    }

    /// <summary>Copies NES pattern bytes: 16 for each 8x8 tile of indices 0 to 3.</summary>
    public InkTileset(ReadOnlySpan<byte> chr, InkPalette? palette = null)
    {
        using var call = Call.Begin();
        fixed (byte* bytes = chr)
        {
            Create(call, palette, new() { chr = bytes, chr_length = (nuint)chr.Length });
        }
    }

    public int Count { get; private set; }
    public int TileWidth { get; private set; }
    public int TileHeight { get; private set; }

    /// <summary>Replaces the tiles from <paramref name="first"/> on with those of a sheet.</summary>
    public void Replace(int first, InkSurface sheet)
    {
        using var call = Call.Begin();
        var tiles = new ink_tileset_options { sheet = call.Use(sheet), error = call.Error };
        call.Check(ink_tileset_replace(call.Use(this), (nuint)first, &tiles));
    }

    /// <summary>Replaces the tiles from <paramref name="first"/> on with NES pattern bytes.</summary>
    public void Replace(int first, ReadOnlySpan<byte> chr)
    {
        using var call = Call.Begin();
        fixed (byte* bytes = chr)
        {
            var tiles = new ink_tileset_options { chr = bytes, chr_length = (nuint)chr.Length, error = call.Error };
            call.Check(ink_tileset_replace(call.Use(this), (nuint)first, &tiles));
        }
    }

    /// <summary>Eight bits of your own for a tile, such as "solid". Its cells have them too.</summary>
    public void SetFlags(int tile, byte flags)
    {
        using var call = Call.Begin();
        call.Check(ink_tileset_set_flags(call.Use(this), (nuint)tile, flags), "the tileset has no such tile");
    }

    private protected override void Destroy() => ink_tileset_destroy(Address);

    private void Create(Call call, InkPalette? palette, ink_tileset_options options)
    {
        options.palette = call.UseOrNull(palette);
        options.allocator = ManagedMemory.Allocator;
        options.error = call.Error;
        ink_tileset* made;
        call.Check(ink_tileset_create(&made, &options));
        Count = (int)ink_tileset_count(made);
        TileWidth = ink_tileset_tile_width(made);
        TileHeight = ink_tileset_tile_height(made);
        Pointer = made;
    }
}
