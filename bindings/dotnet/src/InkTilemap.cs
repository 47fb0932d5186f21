namespace Inkblit;

/// <summary>A grid of tiles.</summary>
public sealed unsafe class InkTilemap : InkHandle<ink_tilemap>
{
    /// <summary>Copies the cells, row by row. Without them the map is empty.</summary>
    public InkTilemap(InkTileset tileset, int columns, int rows, ReadOnlySpan<InkMapCell> cells = default,
        bool wrapX = false, bool wrapY = false)
    {
        if (!cells.IsEmpty && cells.Length != (long)columns * rows)
        {
            throw new ArgumentException($"{cells.Length} cells do not fill a {columns}x{rows} map.", nameof(cells));
        }
        using var call = Call.Begin();
        fixed (InkMapCell* first = cells)
        {
            var options = new ink_tilemap_options
            {
                tileset = call.Use(tileset),
                columns = columns,
                rows = rows,
                cells = first,
                wrap_x = wrapX ? 1 : 0,
                wrap_y = wrapY ? 1 : 0,
                allocator = ManagedMemory.Allocator,
                error = call.Error,
            };
            ink_tilemap* made;
            call.Check(ink_tilemap_create(&made, &options));
            Pointer = made;
        }
        Hold(tileset);
        (Tileset, Columns, Rows) = (tileset, columns, rows);
    }

    public InkTileset Tileset { get; }
    public int Columns { get; }
    public int Rows { get; }

    /// <summary>Outside the map a cell reads as empty, unless the map wraps.</summary>
    public InkMapCell this[int column, int row]
    {
        get
        {
            using var call = Call.Begin();
            return ink_tilemap_get(call.Use(this), column, row);
        }
        set
        {
            using var call = Call.Begin();
            call.Check(ink_tilemap_set(call.Use(this), column, row, value),
                "the cell must be in the map, and its flip one of the eight");
        }
    }

    /// <summary>A cell's own flags, with its tile's.</summary>
    public byte GetFlags(int column, int row)
    {
        using var call = Call.Begin();
        return ink_tilemap_flags(call.Use(this), column, row);
    }

    public void SetFlags(int column, int row, byte flags)
    {
        using var call = Call.Begin();
        call.Check(ink_tilemap_set_flags(call.Use(this), column, row, flags), "the cell must be in the map");
    }

    private protected override void Destroy() => ink_tilemap_destroy(Address);
}

public partial record struct InkMapCell
{
    public static InkMapCell Empty => new(INK_NO_TILE);
}
