using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Inkblit;

/// <summary>
/// An allocator whose blocks are pinned arrays. A span keeps its array alive, so a span of an
/// object's bytes is safe even after the object has gone. The collector also sees their size.
/// What a draw allocates is never handed out, and comes from malloc so that a frame leaves no garbage.
/// </summary>
internal static unsafe class ManagedMemory
{
    private const uint Alignment = 16;
    private static readonly nuint Overhead = (nuint)sizeof(Header) + Alignment;

    public static ink_allocator* Allocator { get; } = Create();

    private static ink_allocator* Create()
    {
        var allocator = (ink_allocator*)NativeMemory.Alloc((nuint)sizeof(ink_allocator));
        *allocator = new ink_allocator { allocate = &Allocate, release = &Release };
        return allocator;
    }

    [UnmanagedCallersOnly]
    private static void* Allocate(void* user, nuint bytes)
    {
        try
        {
            if (Call.IsDrawing)
            {
                void* memory = NativeMemory.Alloc(bytes + Overhead);
                return Place(memory, new Header { Malloced = memory });
            }
            int words = checked((int)((bytes + Overhead) / sizeof(long)) + 1);
            long[] array = GC.AllocateUninitializedArray<long>(words, pinned: true);
            return Place(Unsafe.AsPointer(ref array[0]), new Header { Array = GCHandle.Alloc(array) });
        }
        catch (Exception exception) when (exception is OutOfMemoryException or OverflowException)
        {
            return null;
        }
    }

    private static void* Place(void* memory, Header header)
    {
        var block = (Header*)(((nuint)memory + Overhead) / Alignment * Alignment);
        block[-1] = header;
        return block;
    }

    [UnmanagedCallersOnly]
    private static void Release(void* user, void* block)
    {
        Header header = ((Header*)block)[-1];
        NativeMemory.Free(header.Malloced);
        if (header.Array.IsAllocated)
        {
            header.Array.Free();
        }
    }

    // It lies just before its block, and has one of the two.
    private struct Header
    {
        public GCHandle Array;
        public void* Malloced;
    }
}
