#!/usr/bin/env bash
# Builds the wheel, installs it outside the checkout, and checks its types, layout and behaviour.
# Needs: build python3-pip python3-venv python3-pytest python3-numpy python3-pil python3-pygame
# Needs: mypy black binutils
. .ci/common.sh

export PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=
sources=(bindings/python tests/python examples/python bench/python.py)
shipped=(bindings/python/{backend.py,wheel_file.py,generator} examples/python bench/python.py)

say "layout"
black --check --diff --quiet "${sources[@]}"

# install NAME PACKAGE. Debian's Python is the one that has NumPy and pygame.
install() {
    /usr/bin/python3 -m venv --system-site-packages --without-pip "$SCRATCH/$1"
    quietly "$SCRATCH/$1/bin/python" -m pip install --no-index --no-cache-dir "$2"
}

say "the wheel needs only the C library"
rm -f "$NATIVE"/packages/inkblit-*linux*.whl
quietly bindings/python/build "$NATIVE"
install wheel "$NATIVE"/packages/inkblit-*linux*.whl
python=$SCRATCH/wheel/bin/python
objdump -p "$SCRATCH"/wheel/lib/*/site-packages/inkblit/*.so.1 | sed -n 's/ *NEEDED *//p' \
    >"$SCRATCH/needed"
if grep -vE '^(libinkblit|libc|libm|ld-linux.*)\.so' "$SCRATCH/needed"; then
    exit 1
fi

say "types"
mypy=(mypy --strict --enable-incomplete-feature=Unpack --python-executable "$python"
    --cache-dir "$HERE/mypy")
"${mypy[@]}" --python-version 3.9 -p inkblit
"${mypy[@]}" "${shipped[@]}" tests/python/typed_use.py

say "tests"
"$python" -m pytest -q -p no:cacheprovider --basetemp "$SCRATCH/tests" tests/python

say "pip builds it from source"
archive=$(cd bindings/python && "$python" -c "import backend; print(backend.build_sdist('$SCRATCH'))")
CMAKE_ARGS=-DCMAKE_C_FLAGS_RELEASE=-O0 install source "$SCRATCH/$archive"
"$SCRATCH/source/bin/python" -m pytest -q -p no:cacheprovider --basetemp "$SCRATCH/tests" \
    tests/python/test_manual.py::test_the_manuals_code_runs
