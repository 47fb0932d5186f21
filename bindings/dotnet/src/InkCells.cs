namespace Inkblit;

/// <summary>The one-bit picture and the coarse grid of colours that make colour clash.</summary>
public sealed unsafe class InkCells : InkHandle<ink_cells>, IPart<InkCells>
{
    public InkCells(in InkCellsOptions options) : this(Create(options))
    {
    }

    private InkCells(ink_cells* native, InkHandle? owner = null) : base(native, owner) =>
        (Columns, Rows) = (ink_cells_columns(native), ink_cells_rows(native));

    public int Columns { get; }
    public int Rows { get; }

    /// <summary>An indexed surface, in which 1 marks ink and 2 a pixel that is exempt.</summary>
    public InkSurface Mask
    {
        get
        {
            using var call = Call.Begin();
            return Part<InkSurface>(ink_cells_mask(call.Use(this)))!;
        }
    }

    /// <summary>In setting a cell, an unset colour keeps its own.</summary>
    public InkCell this[int column, int row]
    {
        get
        {
            using var call = Call.Begin();
            return ink_cells_get(call.Use(this), column, row);
        }
        set
        {
            using var call = Call.Begin();
            call.Check(ink_cells_set(call.Use(this), column, row, value),
                "the cell must be in the grid and, where BRIGHT is shared, have indices 0 to 15");
        }
    }

    /// <summary>The pixels of a cell.</summary>
    public InkRect GetArea(int column, int row)
    {
        using var call = Call.Begin();
        return ink_cells_area(call.Use(this), column, row);
    }

    static InkCells IPart<InkCells>.Of(InkHandle owner, void* native) => new((ink_cells*)native, owner);

    private protected override void Destroy() => ink_cells_destroy(Address);

    private static ink_cells* Create(in InkCellsOptions options)
    {
        using var call = Call.Begin();
        ink_cells* made;
        call.Check(ink_cells_create(&made, options.ToNative(call)));
        return made;
    }
}
