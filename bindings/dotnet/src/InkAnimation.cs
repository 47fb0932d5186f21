namespace Inkblit;

/// <summary>Whole frames of one size, each shown for a time.</summary>
public sealed unsafe class InkAnimation : InkHandle<ink_animation>
{
    /// <summary>An animation with no frames, which runs this many times, or by default for ever.</summary>
    public InkAnimation(int plays = 0) : this(Create(plays))
    {
    }

    private InkAnimation(ink_animation* native) : base(native) => Plays = (int)ink_animation_plays(native);

    /// <summary>How many times it runs; 0 is for ever.</summary>
    public int Plays { get; }

    public int Count
    {
        get
        {
            using var call = Call.Begin();
            return (int)ink_animation_count(call.Use(this));
        }
    }

    public (InkSurface Picture, TimeSpan Duration) this[int index]
    {
        get
        {
            using var call = Call.Begin();
            InkSurface picture = Part<InkSurface>(ink_animation_frame(call.Use(this), (nuint)index))
                ?? throw new ArgumentOutOfRangeException(nameof(index));
            return (picture, TimeSpan.FromMilliseconds(ink_animation_duration(Address, (nuint)index)));
        }
    }

    /// <summary>Loads every frame of a GIF, an Aseprite file or a flashing Spectrum screen.</summary>
    public static InkAnimation Load(string path, in InkLoadOptions options = default)
    {
        using var call = Call.Begin();
        ink_animation* made;
        call.Check(ink_animation_load(&made, call.Utf8(path), options.ToNative(call)));
        return new(made);
    }

    /// <summary>Saves a GIF.</summary>
    public void Save(string path, in InkSaveOptions options = default)
    {
        using var call = Call.Begin();
        call.Check(ink_animation_save(call.Use(this), call.Utf8(path), options.ToNative(call)));
    }

    /// <summary>Appends a copy of a picture.</summary>
    public void Add(InkSurface picture, TimeSpan duration)
    {
        using var call = Call.Begin();
        call.Check(ink_animation_add(call.Use(this), call.Use(picture), Numbers.Milliseconds<uint>(duration),
            call.Error));
    }

    /// <summary>Appends what presenting would show.</summary>
    public void Record(InkCanvas canvas, TimeSpan duration, in InkView view = default)
    {
        using var call = Call.Begin();
        InkStatus status = ink_animation_record(call.Use(this), call.Use(canvas), view.ToNative(call),
            Numbers.Milliseconds<uint>(duration), call.Error);
        // A failure to present is kept on the canvas too, where the next draw would find it.
        _ = ink_canvas_take_error(canvas.Address, null);
        call.Check(status);
    }

    /// <summary>The frame that shows this long after the start, or null if there are none.</summary>
    public InkSurface? FrameAt(TimeSpan time)
    {
        using var call = Call.Begin();
        return Part<InkSurface>(ink_animation_frame_at(call.Use(this), Numbers.Milliseconds<ulong>(time)));
    }

    private protected override void Destroy() => ink_animation_destroy(Address);

    private static ink_animation* Create(int plays)
    {
        using var call = Call.Begin();
        var options = new ink_animation_options
        {
            plays = Numbers.As<nuint>(plays),
            allocator = ManagedMemory.Allocator,
            error = call.Error,
        };
        ink_animation* made;
        call.Check(ink_animation_create(&made, &options));
        return made;
    }
}
