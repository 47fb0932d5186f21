using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Inkblit.Native;

namespace Inkblit.Tests;

/// <summary>Holds the low level to facts.txt: the libraries' exports, and the output of c_facts.py.</summary>
internal static class NativeTests
{
    private const BindingFlags AnyField = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    public static void EveryExportedCallIsDeclaredAndLinks()
    {
        MethodInfo[] calls = [.. typeof(Ink).GetMethods().Where(call => call.IsDefined(typeof(DllImportAttribute)))];
        HashSet<string> odd = [.. Facts("call").Select(fact => fact.Name)];
        odd.SymmetricExceptWith(calls.Select(call => call.Name));
        Equal("", string.Join(' ', odd));
        Array.ForEach(calls, Marshal.Prelink);
    }

    public static void StructsHaveTheSizesOfC()
    {
        foreach ((string name, long[] numbers) in Facts("struct"))
        {
            Type type = Struct(name);
            Equal((numbers[0], numbers[1]), (SizeOf(type), type.GetFields(AnyField).Length), name);
            if (numbers[2] == 1)
            {
                Equal((nuint)numbers[0], type.GetField("size")!.GetValue(Activator.CreateInstance(type)), name);
            }
        }
    }

    public static void FieldsHaveThePlacesOfC()
    {
        foreach ((string name, long[] numbers) in Facts("field"))
        {
            Type type = Struct(name.Split('.')[0]);
            FieldInfo field = type.GetFields(AnyField).Single(each => each.Name.TrimStart('_') == name.Split('.')[1]);
            Equal((numbers[0], numbers[1]), (Marshal.OffsetOf(type, field.Name), SizeOf(field.FieldType)), name);
        }
    }

    public static void ConstantsHaveTheValuesOfC()
    {
        foreach ((string name, long[] numbers) in Facts("constant"))
        {
            object? value = typeof(Ink).GetField(name)?.GetValue(null) ?? typeof(Ink).GetProperty(name)?.GetValue(null);
            Equal(numbers[0], Number(value!), name);
        }
    }

    public static void MacrosHaveTheValuesOfC()
    {
        foreach ((string name, long[] numbers) in Facts("macro"))
        {
            MethodInfo macro = typeof(Ink).GetMethod(name)!;
            object[] arguments = [.. macro.GetParameters().Zip(numbers[1..], Argument)];
            Equal(numbers[0], Number(macro.Invoke(null, arguments)!), name);
        }
    }

    private static (string Name, long[] Numbers)[] Facts(string kind)
    {
        (string, long[])[] facts =
        [
            .. File.ReadLines("facts.txt").Select(line => line.Split(' ')).Where(words => words[0] == kind)
                .Select(words => (words[1], words[2..].Select(long.Parse).ToArray())),
        ];
        True(facts.Length > 0);
        return facts;
    }

    // The plain values, such as ink_rect, are the high level's own types.
    private static Type Struct(string name) => typeof(Ink).Assembly.GetType($"Inkblit.Native.{name}")
        ?? typeof(Ink).Assembly.GetType($"Inkblit.{name.Replace("_", "")}", throwOnError: true, ignoreCase: true)!;

    private static int SizeOf(Type type) => type.IsValueType
        ? (int)typeof(Unsafe).GetMethod(nameof(Unsafe.SizeOf))!.MakeGenericMethod(type).Invoke(null, null)!
        : nint.Size;

    private static object Argument(ParameterInfo parameter, long number) => parameter.ParameterType == typeof(InkColor)
        ? Unsafe.BitCast<uint, InkColor>((uint)number)
        : Convert.ChangeType(number, parameter.ParameterType, CultureInfo.InvariantCulture);

    private static long Number(object value) => value switch
    {
        InkColor color => Unsafe.BitCast<InkColor, uint>(color),
        ink_pair pair => (long)((pair.x * 10000) + (pair.y * 10) + pair.is_set),
        nuint size => (long)size,
        _ => Convert.ToInt64(value, CultureInfo.InvariantCulture),
    };
}
