using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Inkblit;

/// <summary>
/// An allocator whose blocks are pinned arrays. A span keeps its array alive, so a span of an
/// object's bytes is safe even after the object has gone. The collector also sees their size.
/// </summary>
internal static unsafe class ManagedMemory
{
    private const int Alignment = 16;

    public static ink_allocator* Allocator { get; } = Create();

    private static ink_allocator* Create()
    {
        var allocator = (ink_allocator*)NativeMemory.Alloc((nuint)sizeof(ink_allocator));
        *allocator = new ink_allocator { allocate = &Allocate, release = &Release };
        return allocator;
    }

    // The word before a block holds the handle that keeps its array until it is released.
    [UnmanagedCallersOnly]
    private static void* Allocate(void* user, nuint bytes)
    {
        try
        {
            int words = checked((int)((bytes + Alignment + sizeof(long) - 1) / sizeof(long)));
            long[] array = GC.AllocateUninitializedArray<long>(words, pinned: true);
            var block = (GCHandle*)(((nint)Unsafe.AsPointer(ref array[0]) + Alignment) & -Alignment);
            block[-1] = GCHandle.Alloc(array);
            return block;
        }
        catch (Exception exception) when (exception is OutOfMemoryException or OverflowException)
        {
            return null;
        }
    }

    [UnmanagedCallersOnly]
    private static void Release(void* user, void* block) => ((GCHandle*)block)[-1].Free();
}
