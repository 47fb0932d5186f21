#!/usr/bin/env bash
# The NuGet package, and its tests and example built against it outside the checkout.
# Needs: windows unzip
. .ci/common.sh

dotnet() {
    "$ROOT/bindings/dotnet/sdk" "$NATIVE" "$@"
}
strict=(-warnaserror -p:AnalysisLevel=8.0-recommended)
version=$(sed -n 's/^#define INK_VERSION "\(.*\)"/\1/p' include/inkblit/base.h)
package=$NATIVE/packages/Inkblit.$version.nupkg

dotnet --version
say "layout"
dotnet format whitespace --folder --verify-no-changes --include bindings/dotnet tests/dotnet examples/csharp

say "the package"
compile_windows inkblit-io-shared inkblit-gl-shared
quietly bindings/dotnet/build "$NATIVE" "${strict[@]}"
unzip -q "$package" -d "$SCRATCH/package"
native=$SCRATCH/package/runtimes/linux-x64/native
for file in licenses/{inkblit,libpng1.6}.txt runtimes/win-x64/native/inkblit{,-io,-gl}.dll; do
    test -s "$SCRATCH/package/$file"
done

files tests/dotnet examples/{csharp,editor,tutorial} | xargs cp --parents -t "$SCRATCH"
cd "$SCRATCH"
# Each block of the manual that needs no host becomes a test.
awk 'BEGIN { print "#nullable enable\nnamespace Inkblit.Tests;\nstatic class ManualTests {" }
    /^```/ && inside { print "}"; inside = 0 }
    inside && !/^using Inkblit/
    /^```csharp/ { print "public static void Line" NR "() {"; inside = 1 }
    END { print "}" }' "$ROOT/docs/csharp.md" >tests/dotnet/ManualTests.g.cs
export NUGET_PACKAGES=$SCRATCH/nuget
for project in examples/csharp tests/dotnet; do
    quietly dotnet build $project --source "$NATIVE/packages" -c Release -o "built/${project%/*}" "${strict[@]}"
done

say "the example draws what C does"
dotnet built/examples/NesScreen.dll "$HERE/csharp.png"
gcc -std=c11 "${WARNINGS[@]}" -I"$ROOT/include" tests/dotnet/nes_screen.c -o nes_screen \
    -L"$NATIVE/bundled" -Wl,-rpath,"$NATIVE/bundled" -linkblit-io -linkblit
(cd built/examples && ../../nes_screen "$HERE/c.png")
cmp "$HERE/csharp.png" "$HERE/c.png"

say "the tests"
python3 tests/dotnet/c_facts.py "$NATIVE/dotnet/staging/api.json" | gcc -I"$ROOT/include" -x c - -o facts
{
    ./facts
    nm -D --defined-only "$native"/*.so | sed -n 's/.* T \(ink_[a-z0-9_]*\).*/call \1/p'
} >built/tests/facts.txt
MALLOC_PERTURB_=165 dotnet built/tests/Tests.dll
