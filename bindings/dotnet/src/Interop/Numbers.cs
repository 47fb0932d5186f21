using System.Buffers.Binary;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace Inkblit;

/// <summary>C#'s numbers as C's. One that does not fit is refused, not wrapped.</summary>
internal static class Numbers
{
    public static T As<T>(long value, [CallerArgumentExpression(nameof(value))] string? name = null)
        where T : IBinaryInteger<T>
    {
        T narrow = T.CreateSaturating(value);
        if (long.CreateTruncating(narrow) != value)
        {
            Refuse(name, value);
        }
        return narrow;
    }

    public static T Milliseconds<T>(TimeSpan time, [CallerArgumentExpression(nameof(time))] string? name = null)
        where T : IBinaryInteger<T> => As<T>(time.Ticks / TimeSpan.TicksPerMillisecond, name);

    public static ink_pair Pair((float X, float Y)? pair) => pair is var (x, y) ? INK_PAIR(x, y) : default;

    public static (float X, float Y)? Pair(ink_pair pair) => pair.is_set != 0 ? (pair.x, pair.y) : null;

    public static uint Reveal(int? count) => count is int shown ? INK_REVEAL(Math.Clamp(shown, 0, 1 << 29)) : 0;

    /// <summary>With the top row, which is the high byte, first in memory.</summary>
    public static ulong? Pattern(ulong? rows) => rows is ulong bits ? BinaryPrimitives.ReverseEndianness(bits) : null;

    private static void Refuse(string? name, long value) =>
        throw new ArgumentOutOfRangeException(name, value, "The number is out of range.");
}
