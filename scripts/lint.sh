#!/usr/bin/env bash
# Every static check. All of them run, so that one pass shows every finding.
cd "$(dirname "$0")/.." || exit
PATH=$PWD/.venv/bin:$PATH
source scripts/steps.sh
set -o pipefail

# check COMMAND...: prints its output in one piece, and notes a failure in $failed.
check() {
    local output
    output=$("$@" 2>&1) || failed+=("$*")
    printf '==> %s\n%s' "$*" "${output:+$output$'\n'}"
}

# verdict: fails if a check of this shell did.
verdict() {
    ((${#failed[@]})) || return 0
    printf 'Failed: %s\n' "${failed[@]}" >&2
    return 1
}

clang_format() {
    find native adapters tests/native benchmarks -name '*.[ch]' -print0 |
        xargs -0r clang-format --dry-run -Werror
}

# Skipped without its tool, since pairbench itself needs no Rust. tests/adapters denies warnings.
rust_format() {
    if rustfmt --version &>/dev/null; then
        find adapters -name '*.rs' -type f -exec rustfmt --check --edition 2021 {} +
    fi
}

# tests/adapters runs go vet, since it compiles the libraries anyway.
go_format() {
    if command -v gofmt >/dev/null; then
        ! gofmt -d adapters 2>&1 | grep .
    fi
}

# dashboard SCRIPT: skipped if it has passed on these very files.
dashboard() {
    step "npm run $1" "frontend/node_modules/.passed-$1" "$(fingerprint frontend)" \
        npm --prefix frontend run --silent "$1"
}

failed=()
# The dashboard's lint takes as long as all the rest, so it runs beside them.
{
    check dashboard lint
    verdict
} >&2 | {
    check ruff check
    check ruff format --check
    check mypy
    check lint-imports --no-cache --no-logo
    check clang_format
    check rust_format
    check go_format
    check dashboard typecheck
    verdict
}
