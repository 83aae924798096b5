#!/usr/bin/env bash
# Every static check. All of them run, so that one pass shows every finding.
cd "$(dirname "$0")/.." || exit
PATH=$PWD/.venv/bin:$PATH
failed=()

check() {
    echo "==> $*"
    "$@" || failed+=("$*")
}

clang_format() {
    find native tests/native -name '*.[ch]' -print0 | xargs -0r clang-format --dry-run -Werror
}

check ruff check
check ruff format --check
check mypy
check lint-imports --no-cache --no-logo
check clang_format
check npm --prefix frontend run --silent lint
check npm --prefix frontend run --silent typecheck

if ((${#failed[@]})); then
    printf 'Failed: %s\n' "${failed[@]}" >&2
    exit 1
fi
