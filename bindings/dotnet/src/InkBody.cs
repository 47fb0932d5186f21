namespace Inkblit;

public unsafe partial record struct InkBody
{
    /// <summary>The first pixel that both would draw, if any: the leftmost of the highest line.</summary>
    public readonly InkPoint? Collide(in InkBody other)
    {
        using var call = Call.Begin();
        InkPoint contact;
        bool touch = ink_collide(ToNative(call), other.ToNative(call), &contact);
        call.Check(call.Error->status);
        return touch ? contact : null;
    }
}
