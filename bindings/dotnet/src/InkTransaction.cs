namespace Inkblit;

/// <summary>Files that are replaced together, or not at all. Disposing discards what was not committed.</summary>
public sealed unsafe class InkTransaction : InkHandle<ink_transaction>
{
    public InkTransaction()
    {
        using var call = Call.Begin();
        ink_transaction* made;
        call.Check(ink_transaction_create(&made, default(InkSaveOptions).ToNative(call)));
        Pointer = made;
    }

    public void Commit()
    {
        using var call = Call.Begin();
        call.Check(ink_transaction_commit(call.Use(this), call.Error));
    }

    private protected override void Destroy() => ink_transaction_destroy(Address);
}
