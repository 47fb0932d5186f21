namespace Inkblit;

/// <summary>What an object says of itself, such as a map's layer. It keeps that object alive.</summary>
public abstract unsafe class InkDescription<T> where T : unmanaged
{
    private protected InkDescription(InkHandle? owner, T* native)
    {
        Owner = owner;
        Address = native;
    }

    /// <summary>Null for what is static.</summary>
    internal InkHandle? Owner { get; }

    internal T* Address { get; }

    private protected T Fields
    {
        get
        {
            using var call = Call.Begin();
            return *call.Use(this);
        }
    }
}
