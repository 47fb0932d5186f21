using System.Runtime.InteropServices;

namespace Inkblit.Native;

/// <summary>
/// The whole C API, under its own names. This part does the work of the macros that take arguments;
/// the rest is generated.
/// </summary>
[System.Diagnostics.CodeAnalysis.SuppressMessage("Naming", "CA1707", Justification = "C's names.")]
public static partial class Ink
{
    // The other native libraries link to the core, and find it once it is loaded.
    static Ink() => NativeLibrary.Load("inkblit", typeof(Ink).Assembly, null);

    public static uint INK_REVEAL(int count) => 0x40000000 + (uint)count;

    public static uint INK_NES_MASK(int bits) => 0x100u | (byte)bits;

    public static nuint INK_INVERSE_TABLE_BYTES(int bits) => (nuint)1 << (3 * bits);
}
