using System.Buffers.Binary;

namespace Inkblit;

public unsafe partial record struct InkPaint
{
    /// <summary>For <see cref="Pattern"/>: an ordered dither in which this many of the 64 bits are 1.</summary>
    public static ulong PatternLevel(int level) =>
        BinaryPrimitives.ReadUInt64BigEndian(new ReadOnlySpan<byte>(ink_pattern_level(level), 8));

    /// <summary>The whole transform, for a picture of this size drawn at 0, 0.</summary>
    public readonly InkMatrix GetMatrix(int width, int height)
    {
        using var call = Call.Begin();
        return ink_paint_matrix(ToNative(call), width, height);
    }
}

public sealed unsafe partial class InkEffects
{
    private static int Common(int a, int b) => a == 0 || b == 0 || a == b
        ? Math.Max(a, b)
        : throw new ArgumentException($"One array of the effects has {a} lines, and another {b}.");

    private int LineCount() =>
        Common(Common(LineTransforms.Length, LineScroll.Length), Common(LinePaints.Length, LineLights.Length));

    // A line's paint has no effects of its own, which might be these again.
    private ink_paint** LinePaintsToNative(Call call)
    {
        ReadOnlySpan<InkPaint> paints = LinePaints.Span;
        var pointers = (ink_paint**)call.Allocate<nint>(paints.Length);
        for (int y = 0; y < paints.Length; y++)
        {
            pointers[y] = (paints[y] with { Effects = null }).ToNative(call);
        }
        return pointers;
    }
}

public unsafe partial record struct InkFloor
{
    /// <summary>Fills lines from the top of the target, for <see cref="InkEffects.LineTransforms"/>.</summary>
    public readonly void GetLines(Span<InkLine> lines)
    {
        using var call = Call.Begin();
        fixed (InkLine* first = lines)
        {
            call.Check(ink_floor_lines(ToNative(call), first, (nuint)lines.Length));
        }
    }

    /// <summary>Where a point of the floor shows. The zoom is 0 if it is behind the camera or too far.</summary>
    public readonly InkProjection Project(float x, float y)
    {
        using var call = Call.Begin();
        InkProjection projection = ink_floor_project(ToNative(call), x, y);
        call.Check(call.Error->status);
        return projection;
    }
}
