#!/usr/bin/env bash
# Builds and runs programs outside the checkout, by each route that a user can take.
# Needs: build test bench package g++ git mandoc zsh fish
. .ci/common.sh

compile_native all
cp -r .ci/consumer "$SCRATCH/source"
cd "$SCRATCH"

# by_cmake NAME [OPTION]...
by_cmake() {
    quietly cmake -G Ninja -S source -B "$1" "${@:2}"
    compile "$1"
    quietly run_tests "$1"
}

# by_pkg_config PREFIX
by_pkg_config() {
    local pc flags
    pc=$(dirname "$(find "$1" -name inkblit.pc)")
    read -ra flags < <(PKG_CONFIG_PATH=$pc pkg-config --cflags --libs inkblit-io inkblit-gl)
    gcc "${WARNINGS[@]}" source/files.c "${flags[@]}" -o files
    LD_LIBRARY_PATH=$pc/.. ./files
    readelf --dynamic files | grep -F '[libinkblit-io.so.1]' >/dev/null

    read -ra flags < <(PKG_CONFIG_PATH=$pc pkg-config --static --cflags --libs inkblit)
    gcc "${WARNINGS[@]}" -static source/frame.c "${flags[@]}" -o frame
    ./frame
}

# by_prefix NAME PREFIX
by_prefix() {
    say "$1"
    "$2/bin/inkblit" --version
    by_pkg_config "$2"
    by_cmake "by-$1" -DCMAKE_PREFIX_PATH="$2"
}

quietly cmake --install "$NATIVE" --prefix "$SCRATCH/installed"
by_prefix install "$SCRATCH/installed"

(cd "$NATIVE" && quietly cpack -B "$SCRATCH/packages")
mkdir tarball
tar -xzf packages/*.tar.gz -C tarball --strip-components 1
by_prefix tarball "$SCRATCH/tarball"

# Unpacked rather than installed, which leaves this machine as it was.
dpkg-deb --extract packages/*.deb deb
by_prefix deb "$SCRATCH/deb/usr"
quietly apt-get install --simulate ./packages/*.deb
dpkg-deb --field packages/*.deb Depends | grep libpng
test -s deb/usr/share/man/man1/inkblit.1.gz

say "exports are exactly what the headers declare"
diff <(grep -rhE '^INK_API' installed/include | grep -oE '\bink_\w+\(' | tr -d '(' | sort) \
    <(find installed -name 'libinkblit*.so' -exec nm -D --defined-only -j '{}' + | sort)
say "the static libraries claim only ink_ and inki_ names"
find installed -name 'libinkblit*.a' -exec nm -g --defined-only -j '{}' + >names
if grep -vE '^(inki?_|$)|:$' names; then
    exit 1
fi

say "man pages and completions"
mandoc -T lint -W warning installed/share/man/man1/*.1
PATH=$SCRATCH/installed/bin:$PATH "$ROOT/.ci/check-completion" installed/share

say "single file"
cp -r installed/share/inkblit/single-file single
sed 's|<inkblit/inkblit.h>|"inkblit.h"|' source/frame.c >single/frame.c
gcc -std=c11 -O2 "${WARNINGS[@]}" single/frame.c single/inkblit.c -lm -o single/frame
single/frame

say "with every codec left out"
configure bare -DINKBLIT_{PNG,GIF,JPEG,ZLIB,ZSTD,EXPAT,JANSSON,CLI,GL,TESTS,INSTALL,SHARED}=OFF \
    -DCMAKE_C_FLAGS=-O0 -DCMAKE_BUILD_TYPE=None
compile bare
gcc "${WARNINGS[@]}" -I"$ROOT/include" source/no_codecs.c bare/libinkblit{-io,}.a -lm -o no-codecs
./no-codecs

# Forbidding these look-ups proves that the core needs no codec, SDL or cmocka.
say "FetchContent, from the last commit"
by_cmake by-fetch -DINKBLIT_URL="file://$ROOT" -DINKBLIT_TAG="$(git -C "$ROOT" rev-parse HEAD)" \
    -DCMAKE_C_FLAGS=-O0 -DCMAKE_DISABLE_FIND_PACKAGE_{PNG,GIF,SDL2}=ON
