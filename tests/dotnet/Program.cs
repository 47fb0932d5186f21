// Runs each public method of each class named *Tests, beside the art that the project copies.
using System.Reflection;
using System.Runtime.Versioning;

Environment.CurrentDirectory = AppContext.BaseDirectory;
MethodInfo[] tests =
[
    .. Assembly.GetExecutingAssembly().GetTypes()
        .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
        .Where(type => OperatingSystem.IsWindows() || !type.IsDefined(typeof(SupportedOSPlatformAttribute)))
        .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)),
];
int failed = 0;
foreach (MethodInfo test in tests)
{
    try
    {
        test.CreateDelegate<Action>()();
    }
    catch (Exception exception)
    {
        Console.WriteLine($"FAILED {test.DeclaringType!.Name}.{test.Name}: {exception}");
        failed++;
    }
}
Console.WriteLine($"{tests.Length - failed} of {tests.Length} tests passed");
return failed > 0 || tests.Length == 0 ? 1 : 0;
