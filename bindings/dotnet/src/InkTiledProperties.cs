using System.Collections;

namespace Inkblit;

/// <summary>The custom properties of one thing in a Tiled map, in the order of their names.</summary>
public sealed unsafe class InkTiledProperties
    : InkDescription<ink_tiled_properties>, IPart<InkTiledProperties>, IEnumerable<InkTiledProperty>
{
    private InkTiledProperties(InkHandle? owner, void* native) : base(owner, (ink_tiled_properties*)native)
    {
    }

    internal static InkTiledProperties None { get; } = new(null, null);

    /// <summary>The property of that name, or null.</summary>
    public InkTiledProperty? this[string name]
    {
        get
        {
            using var call = Call.Begin();
            return Owner?.Part<InkTiledProperty>(ink_tiled_find_property(call.Use(this), call.Utf8(name)));
        }
    }

    public IEnumerator<InkTiledProperty> GetEnumerator()
    {
        using var call = Call.Begin();
        IEnumerable<InkTiledProperty> all = Owner?.Parts<InkTiledProperty>(
            ink_tiled_next_property(call.Use(this), null),
            each => (nint)ink_tiled_next_property(Address, (ink_tiled_property*)each)) ?? [];
        return all.GetEnumerator();
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    static InkTiledProperties IPart<InkTiledProperties>.Of(InkHandle owner, void* native) => new(owner, native);
}
