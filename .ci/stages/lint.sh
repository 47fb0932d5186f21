#!/usr/bin/env bash
# Layout of the C and of its folders, and a linter for each other language.
# Needs: clang-format shellcheck flake8 mypy
. .ci/common.sh

status=0
lint() {
    say "$1"
    xargs -r "$@" || status=1
}

lint clang-format --dry-run --Werror < <(files '*.[ch]' '*.cpp')
lint shellcheck --external-sources < <(
    files '*.sh' '*.bash'
    git grep --untracked -lE '^#!/(bin/sh|usr/bin/env bash)' -- scripts .ci/run bench bindings
)
say "the folders' dependencies"
python3 .ci/check_layers.py || status=1
lint flake8 < <(files '*.py')
lint mypy --strict --cache-dir "$HERE/mypy" < <(
    # The python stage checks the package, and what imports it.
    files '*.py' ':!tests/' ':!*test*.py' ':!bindings/python/' ':!examples/python/' ':!bench/python*'
)

# Debian's ESLint is too old for today's JavaScript. npm may have come with Node.js itself.
command -v npm >/dev/null || scripts/install-packages npm
mkdir -p "$HERE/eslint"
cp .ci/eslint/* "$HERE/eslint"
quietly npm install --prefix "$HERE/eslint" --no-audit --no-fund --ignore-scripts
PATH=$HERE/eslint/node_modules/.bin:$PATH
lint eslint --max-warnings 0 --config "$HERE/eslint/eslint.config.mjs" < <(files '*.js' '*.mjs')
exit "$status"
