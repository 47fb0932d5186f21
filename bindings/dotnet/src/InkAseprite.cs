namespace Inkblit;

/// <summary>A sprite from the Aseprite editor: frames, tags, slices and layers.</summary>
public sealed unsafe class InkAseprite : InkHandle<ink_aseprite>, IInkArt
{
    internal const string RepeatsRule = "give the name of a tag, and 0 to 65535 repeats";

    // Copies, since showing a layer may free the library's own frames.
    private readonly InkSurface?[] frames;

    private InkAseprite(ink_aseprite* native) : base(native)
    {
        Info = Part<InkAsepriteInfo>(ink_aseprite_describe(native))!;
        frames = new InkSurface?[Info.FrameCount];
    }

    public InkAsepriteInfo Info { get; }

    public static InkAseprite Load(string path, in InkLoadOptions options = default)
    {
        using var call = Call.Begin();
        ink_aseprite* made;
        call.Check(ink_aseprite_load(&made, call.Utf8(path), options.ToNative(call)));
        return new(made);
    }

    /// <summary>Flattens a frame, or one layer or group of it, on a new surface.</summary>
    public InkSurface Render(int frame = 0, InkAsepriteLayer? layer = null)
    {
        if (layer is not null && layer.Owner != this)
        {
            throw new ArgumentException("The layer is of another sprite.", nameof(layer));
        }
        using var call = Call.Begin();
        var view = new ink_aseprite_view
        {
            frame = Numbers.As<nuint>(frame),
            layer = call.UseOrNull(layer),
            error = call.Error,
        };
        ink_surface* made;
        call.Check(ink_aseprite_render(&made, call.Use(this), &view));
        return new(made);
    }

    /// <summary>How long a frame shows; zero if there is no such frame.</summary>
    public TimeSpan GetDuration(int frame)
    {
        using var call = Call.Begin();
        return TimeSpan.FromMilliseconds(ink_aseprite_duration(call.Use(this), (nuint)frame));
    }

    /// <summary>The frame that shows this long after a tag starts. With no tag, all loop.</summary>
    public int IndexAt(string? tag, TimeSpan time)
    {
        using var call = Call.Begin();
        nuint index = ink_aseprite_index_at(call.Use(this), call.Utf8OrNull(tag), Numbers.Milliseconds<ulong>(time));
        return index != nuint.MaxValue
            ? (int)index
            : throw new InkException(InkStatus.Argument, $"the sprite has no tag \"{tag}\"");
    }

    /// <summary>That frame's picture, for an actor or a collision. Only its first use allocates.</summary>
    public InkSurface FrameAt(string? tag, TimeSpan time)
    {
        int index = IndexAt(tag, time);
        return frames[index] is { IsDisposed: false } frame ? frame : frames[index] = Render(index);
    }

    public InkAsepriteLayer? FindLayer(string name)
    {
        using var call = Call.Begin();
        return Part<InkAsepriteLayer>(ink_aseprite_find_layer(call.Use(this), call.Utf8(name)));
    }

    public InkAsepriteTag? FindTag(string name)
    {
        using var call = Call.Begin();
        return Part<InkAsepriteTag>(ink_aseprite_find_tag(call.Use(this), call.Utf8(name)));
    }

    /// <summary>A slice as it is in that frame, or null while it is hidden.</summary>
    public InkAsepriteSlice? FindSlice(string name, int frame = 0)
    {
        using var call = Call.Begin();
        return Part<InkAsepriteSlice>(
            ink_aseprite_find_slice(call.Use(this), call.Utf8(name), Numbers.As<nuint>(frame)));
    }

    /// <summary>1 plays a looping tag once, and 0 for ever.</summary>
    public void SetRepeats(string tag, int repeats)
    {
        using var call = Call.Begin();
        call.Check(ink_aseprite_set_repeats(call.Use(this), call.Utf8(tag), (nuint)repeats), RepeatsRule);
    }

    /// <summary>Shows or hides every layer or group of that name, in all frames.</summary>
    public void ShowLayer(string name, bool shown)
    {
        using var call = Call.Begin();
        call.Check(ink_aseprite_show_layer(call.Use(this), call.Utf8(name), shown, call.Error));
        Array.Clear(frames);
    }

    void IInkArt.AddColors(Call call, ink_palette_builder* builder) =>
        ink_palette_builder_add_aseprite(builder, call.Use(this));

    private protected override void Destroy() => ink_aseprite_destroy(Address);
}
