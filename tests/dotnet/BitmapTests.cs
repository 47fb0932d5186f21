using System.Drawing;
using System.Drawing.Imaging;
using System.Runtime.InteropServices;
using System.Runtime.Versioning;

namespace Inkblit.Tests;

/// <summary>System.Drawing's own LockBits.</summary>
[SupportedOSPlatform("windows")]
internal static class BitmapTests
{
    public static void EachFormatOfTheManualShowsItsColours()
    {
        Shows(new Bitmap(3, 2, PixelFormat.Format32bppArgb), InkFormat.Bgra32);
        Shows(new Bitmap(3, 2, PixelFormat.Format32bppRgb), InkFormat.Bgrx32);
        Shows(new Bitmap(3, 2, PixelFormat.Format32bppPArgb), InkFormat.Bgrx32);

        var indexed = new Bitmap(3, 2, PixelFormat.Format8bppIndexed);
        ColorPalette colors = indexed.Palette;
        colors.Entries[1] = Color.FromArgb(0xff, 0x80, 0x10);
        indexed.Palette = colors;
        Shows(indexed, InkFormat.Index8);
    }

    public static void ABottomUpBitmapIsTheRightWayUp()
    {
        byte[] memory = GC.AllocateArray<byte>(24, pinned: true);
        nint topRow = Marshal.UnsafeAddrOfPinnedArrayElement(memory, 12);
        Shows(new Bitmap(3, 2, -12, PixelFormat.Format32bppArgb, topRow), InkFormat.Bgra32);
        Equal("1080FFFF", Convert.ToHexString(memory, 20, 4));
    }

    private static void Shows(Bitmap bitmap, InkFormat format)
    {
        using var palette = new InkPalette([0, 0xff8010]);
        BitmapData data = bitmap.LockBits(new(default, bitmap.Size), ImageLockMode.ReadWrite, bitmap.PixelFormat);
        using (var window = InkSurface.Wrap(data.Scan0, data.Stride, data.Width, data.Height, format, palette))
        using (var canvas = new InkCanvas(window))
        {
            canvas.DrawPixel(2, 0, InkColor.Index(1));
        }
        bitmap.UnlockBits(data);
        Equal(Color.FromArgb(0xff, 0x80, 0x10), bitmap.GetPixel(2, 0));
        True(bitmap.GetPixel(2, 1).R == 0);
        bitmap.Dispose();
    }
}
