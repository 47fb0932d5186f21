#!/usr/bin/env bash
# The NuGet package, and its tests and example built against it outside the checkout: on Linux, and
# under Wine where micromamba can fetch a .NET for Windows.
# Needs: windows wine unzip
. .ci/common.sh

dotnet() {
    "$ROOT/bindings/dotnet/sdk" "$NATIVE" "$@"
}
strict=(-warnaserror -p:AnalysisLevel=8.0-recommended)
version=$(sed -n 's/^#define INK_VERSION "\(.*\)"/\1/p' include/inkblit/base.h)
package=$NATIVE/packages/Inkblit.$version.nupkg

dotnet --version
say "layout"
for folder in bindings/dotnet tests/dotnet examples/csharp; do
    dotnet format whitespace $folder --folder --verify-no-changes
done

say "the package"
compile_windows inkblit-io-shared inkblit-gl-shared
quietly bindings/dotnet/build "$NATIVE" "${strict[@]}"
unzip -q "$package" -d "$SCRATCH/package"
for file in licenses/{inkblit,libpng1.6}.txt runtimes/win-x64/native/inkblit{,-io,-gl}.dll; do
    test -s "$SCRATCH/package/$file"
done

# for_windows FOLDER PACKAGE
for_windows() {
    [[ -d $1/dotnet ]] ||
        CONDA_OVERRIDE_WIN=10 quietly micromamba create -y -p "$1" --platform win-64 -c conda-forge "$2"
}
desktop=
if command -v micromamba >/dev/null; then
    # Version 8 has the System.Drawing to build against, but its exceptions overflow Wine 8's stack.
    for_windows "$HERE/desktop" dotnet-desktop=8
    for_windows "$HERE/runtime" dotnet-runtime=10
    desktop=$(echo "$HERE"/desktop/dotnet/shared/Microsoft.WindowsDesktop.App/*)
fi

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
    quietly dotnet build $project --source "$NATIVE/packages" -c Release -o "built/${project%/*}" \
        -p:Desktop="$desktop" "${strict[@]}"
done

say "the example draws what C does"
dotnet built/examples/NesScreen.dll "$HERE/csharp.png"
gcc -std=c11 "${WARNINGS[@]}" -I"$ROOT/include" tests/dotnet/nes_screen.c -o nes_screen \
    -L"$NATIVE/bundled" -Wl,-rpath,"$NATIVE/bundled" -linkblit-io -linkblit
(cd built/examples && ../../nes_screen "$HERE/c.png")
cmp "$HERE/csharp.png" "$HERE/c.png"

say "the tests"
python3 tests/dotnet/c_facts.py "$NATIVE/dotnet/staging/api.json" >facts.c
nm -D --defined-only package/runtimes/linux-x64/native/*.so |
    sed -n 's/.* T \(ink_[a-z0-9_]*\).*/call \1/p' >calls
gcc -I"$ROOT/include" facts.c -o facts
./facts | cat - calls >built/tests/facts.txt
# Optimised code lets go of objects sooner, and code that is not yet optimised boxes more.
for tiers in 0 1; do
    MALLOC_PERTURB_=165 DOTNET_TieredCompilation=$tiers dotnet built/tests/Tests.dll
done

if [[ ! $desktop ]]; then
    say "there is no micromamba, so the libraries for Windows were not run"
    exit 0
fi
say "both again, under Wine"
start_wine
wine_dotnet() {
    # Wine loads an assembly through its own mscoree.
    WINEDLLOVERRIDES=${WINEDLLOVERRIDES#mscoree,} DOTNET_ROLL_FORWARD=Major \
        DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 timeout 600 wine "$HERE/runtime/dotnet/dotnet.exe" "$@"
}
wine_dotnet built/examples/NesScreen.dll wine.png
cmp wine.png "$HERE/c.png"
x86_64-w64-mingw32-gcc -I"$ROOT/include" facts.c -o facts.exe
wine facts.exe | cat - calls >built/tests/facts.txt
wine_dotnet built/tests/Tests.dll
