using System.Runtime.CompilerServices;

namespace Inkblit.Tests;

internal static class Checks
{
    public static readonly InkColor Red = InkColor.Rgb(0xff0000), Blue = InkColor.Rgb(0x0000ff);

    public static void True(bool condition, [CallerArgumentExpression(nameof(condition))] string what = "")
    {
        if (!condition)
        {
            throw new InvalidOperationException($"Not so: {what}");
        }
    }

    public static void Equal<T>(T expected, T actual, [CallerArgumentExpression(nameof(actual))] string what = "") =>
        True(EqualityComparer<T>.Default.Equals(expected, actual), $"{what} is {expected}; it is {actual}");

    public static T Throws<T>(Action action, string words = "",
        [CallerArgumentExpression(nameof(action))] string what = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            True(exception.Message.Contains(words), $"\"{exception.Message}\" has \"{words}\"");
            return exception;
        }
        throw new InvalidOperationException($"No {typeof(T).Name} came from {what}");
    }

    public static InkRgba[] Colors(InkSurface picture) =>
    [
        .. Enumerable.Range(0, picture.Width * picture.Height)
            .Select(at => picture[at % picture.Width, at / picture.Width]),
    ];

    public static bool LookAlike(InkSurface a, InkSurface b) =>
        a.Width == b.Width && Colors(a).SequenceEqual(Colors(b));

    /// <summary>Rows of digits: each pixel's index, or a dot for 0.</summary>
    public static string Indices(InkSurface picture) => string.Join(' ', Enumerable.Range(0, picture.Height)
        .Select(y => string.Concat(picture.Row(y).ToArray().Select(index => ".123456789"[index]))));

    public static InkSurface Picture(string indices)
    {
        string[] rows = indices.Split(' ');
        byte[] pixels = [.. string.Concat(rows).Select(digit => (byte)".123456789".IndexOf(digit))];
        return InkSurface.Wrap(pixels, rows[0].Length, rows.Length, InkFormat.Index8, InkPalette.Builtin("vga"));
    }

    public static InkSurface Drawn(int width, int height, Action<InkCanvas> draw, InkFormat format = InkFormat.Index8)
    {
        using var canvas = new InkCanvas(width, height, format, InkPalette.Builtin("vga"));
        draw(canvas);
        return canvas.Target;
    }

    public static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        GC.Collect();
    }
}
