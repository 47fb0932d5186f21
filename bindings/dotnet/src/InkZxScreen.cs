namespace Inkblit;

/// <summary>The bytes of a ZX Spectrum screen, and of the header or tape that it came in.</summary>
public sealed unsafe class InkZxScreen : InkHandle<ink_zx_screen>, IPart<InkZxScreen>
{
    /// <summary>A blank screen of black ink on white paper.</summary>
    public InkZxScreen(InkZxLayout layout = InkZxLayout.Standard) : this(Create(layout))
    {
    }

    private InkZxScreen(ink_zx_screen* native, InkHandle? owner = null) : base(native, owner) =>
        (Layout, HasUlaplus) = (ink_zx_layout_of(native), ink_zx_has_ulaplus(native));

    public InkZxLayout Layout { get; }
    public bool HasUlaplus { get; }

    /// <summary>The bitmap and what follows it, to read or to edit in place.</summary>
    public Span<byte> Bytes
    {
        get
        {
            using var call = Call.Begin();
            nuint length;
            byte* bytes = ink_zx_bytes(call.Use(this), &length);
            return new(bytes, (int)length);
        }
    }

    /// <summary>Loads a .scr, .mlt, .ifl or .tap.</summary>
    public static InkZxScreen Load(string path, in InkLoadOptions options = default)
    {
        using var call = Call.Begin();
        ink_zx_screen* made;
        call.Check(ink_zx_load(&made, call.Utf8(path), options.ToNative(call)));
        return new(made);
    }

    /// <summary>Makes a screen from any picture.</summary>
    public static InkZxScreen Convert(InkSurface picture, in InkConvertOptions options = default)
    {
        using var call = Call.Begin();
        ink_zx_screen* made;
        call.Check(ink_convert_zx(&made, call.Use(picture), options.ToNative(call)));
        return new(made);
    }

    /// <summary>Puts a copy of a screen on a new tape. Saving the result as a .tap writes every block.</summary>
    public static InkZxScreen CreateTape(in InkZxTapeOptions options)
    {
        using var call = Call.Begin();
        ink_zx_screen* made;
        call.Check(ink_zx_tape_create(&made, options.ToNative(call)));
        return new(made);
    }

    public void Save(string path, in InkSaveOptions options = default)
    {
        using var call = Call.Begin();
        call.Check(ink_zx_save(call.Use(this), call.Utf8(path), options.ToNative(call)));
    }

    /// <summary>Shows the screen in the middle of a target of at least 256x192. The border is an index.</summary>
    public void Render(InkSurface target, int tick = 0, InkColor border = default, InkPalette? palette = null)
    {
        using var call = Call.Begin();
        var view = new ink_zx_view
        {
            screen = call.Use(this),
            palette = call.UseOrNull(palette),
            tick = (uint)tick,
            border = border,
            error = call.Error,
        };
        call.Check(ink_zx_render(call.Use(target), &view));
    }

    /// <summary>Overwrites the screen with the mask and cells of a 256x192 canvas.</summary>
    public void Capture(InkCanvas canvas)
    {
        using var call = Call.Begin();
        call.Check(ink_zx_capture(call.Use(this), call.Use(canvas), call.Error));
    }

    static InkZxScreen IPart<InkZxScreen>.Of(InkHandle owner, void* native) => new((ink_zx_screen*)native, owner);

    private protected override void Destroy() => ink_zx_destroy(Address);

    private static ink_zx_screen* Create(InkZxLayout layout)
    {
        using var call = Call.Begin();
        var options = new ink_zx_options { layout = layout, allocator = ManagedMemory.Allocator, error = call.Error };
        ink_zx_screen* made;
        call.Check(ink_zx_create(&made, &options));
        return made;
    }
}
