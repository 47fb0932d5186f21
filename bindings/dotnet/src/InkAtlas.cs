namespace Inkblit;

/// <summary>Frames packed on sheets, as the JSON of TexturePacker or Aseprite describes them.</summary>
public sealed unsafe class InkAtlas : InkHandle<ink_atlas>, IInkArt
{
    private InkAtlas(ink_atlas* native) : base(native) => Info = Part<InkAtlasInfo>(ink_atlas_describe(native))!;

    public InkAtlasInfo Info { get; }

    /// <summary>Loads the JSON, and the pictures that it names.</summary>
    public static InkAtlas Load(string path, in InkLoadOptions options = default)
    {
        using var call = Call.Begin();
        ink_atlas* made;
        call.Check(ink_atlas_load(&made, call.Utf8(path), options.ToNative(call)));
        return new(made);
    }

    /// <summary>The frame that shows this long after a tag starts, else the frame of that name.</summary>
    public InkAtlasFrame? FrameAt(string? name, TimeSpan time = default)
    {
        using var call = Call.Begin();
        return Part<InkAtlasFrame>(
            ink_atlas_frame_at(call.Use(this), call.Utf8OrNull(name), Numbers.Milliseconds<ulong>(time)));
    }

    public InkAsepriteTag? FindTag(string name)
    {
        using var call = Call.Begin();
        return Part<InkAsepriteTag>(ink_atlas_find_tag(call.Use(this), call.Utf8(name)));
    }

    /// <summary>A slice as it is in that frame, or null while it is hidden.</summary>
    public InkAsepriteSlice? FindSlice(string name, int frame = 0)
    {
        using var call = Call.Begin();
        return Part<InkAsepriteSlice>(ink_atlas_find_slice(call.Use(this), call.Utf8(name), Numbers.As<nuint>(frame)));
    }

    /// <summary>1 plays a looping tag once, and 0 for ever.</summary>
    public void SetRepeats(string tag, int repeats)
    {
        using var call = Call.Begin();
        call.Check(ink_atlas_set_repeats(call.Use(this), call.Utf8(tag), (nuint)repeats), InkAseprite.RepeatsRule);
    }

    void IInkArt.AddColors(Call call, ink_palette_builder* builder) =>
        ink_palette_builder_add_atlas(builder, call.Use(this));

    private protected override void Destroy() => ink_atlas_destroy(Address);
}
