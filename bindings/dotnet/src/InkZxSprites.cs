namespace Inkblit;

/// <summary>A sheet of sprites in the Spectrum's terms: each pixel is ink, paper or clear.</summary>
public sealed unsafe class InkZxSprites : InkHandle<ink_zx_sprites>
{
    public InkZxSprites(in InkZxSpritesOptions options)
    {
        using var call = Call.Begin();
        ink_zx_sprites* made;
        call.Check(ink_zx_sprites_create(&made, options.ToNative(call)));
        Count = (int)ink_zx_sprites_count(made);
        Pointer = made;
    }

    public int Count { get; }

    /// <summary>One part of every frame, as a Spectrum program needs it.</summary>
    public byte[] Encode(in InkZxPacking packing = default)
    {
        using var call = Call.Begin();
        nuint length;
        call.Check(ink_zx_sprites_encode(call.Use(this), null, 0, &length, packing.ToNative(call)));
        byte[] bytes = new byte[length];
        call.Check(ink_zx_sprites_encode(Address, call.Pin<byte>(bytes), length, &length, packing.ToNative(call)));
        return bytes;
    }

    private protected override void Destroy() => ink_zx_sprites_destroy(Address);
}
