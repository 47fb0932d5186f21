namespace Inkblit;

/// <summary>Where and why a machine cannot show a picture.</summary>
public sealed unsafe class InkReport : InkHandle<ink_report>
{
    private InkReport(ink_report* native) : base(native)
    {
        Offences =
        [
            .. Enumerable.Range(0, (int)ink_report_count(native))
                .Select(index => Part<InkOffence>(ink_report_offence(native, (nuint)index))!),
        ];
        Tiles = ink_report_tiles(native);
        Zx = Part<InkZxScreen>(ink_report_zx(native));
        Nes = ink_report_nes(native) == null ? null : InkNes.CopyOf(ink_report_nes(native));
    }

    /// <summary>A legal picture has none.</summary>
    public ImmutableArray<InkOffence> Offences { get; }

    /// <summary>The number of different tiles; 0 where the colours did not fit.</summary>
    public int Tiles { get; }

    /// <summary>The screen that shows a legal picture for the Spectrum.</summary>
    public InkZxScreen? Zx { get; }

    /// <summary>The screen that shows a legal picture for the NES.</summary>
    public InkNes? Nes { get; }

    /// <summary>An illegal picture is no failure: it gives a report with offences.</summary>
    public static InkReport Check(in InkCheckOptions options)
    {
        using var call = Call.Begin();
        ink_report* made;
        call.Check(ink_check(&made, options.ToNative(call)));
        return new(made);
    }

    private protected override void Destroy() => ink_report_destroy(Address);
}
