using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

// Every native signature is blittable, and a bool is C's one byte.
[assembly: DisableRuntimeMarshalling]

namespace Inkblit.Native;

[SuppressMessage("Naming", "CA1708", Justification = "These are C's names.")]
public static partial class Ink
{
    // The other native libraries link to the core, and find it once it is loaded.
    static Ink() => NativeLibrary.Load("inkblit", typeof(Ink).Assembly, null);
}
