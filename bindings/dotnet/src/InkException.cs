namespace Inkblit;

/// <summary>A call that the library refused or could not do, with its explanation.</summary>
public sealed class InkException(InkStatus status, string message) : Exception(message)
{
    public InkStatus Status { get; } = status;
}
