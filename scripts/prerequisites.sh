# What the user must bring. Each check prints what is wrong, or nothing.

check_linux() {
    [[ $(uname -s) == Linux ]] || echo "pairbench runs on Linux, and this is $(uname -s)."
}

# The system's own, if it will do. It is built with profile-guided optimisation, and so takes about a
# quarter less CPU than one that pyenv builds.
default_python() {
    local will_do='import sys, ensurepip; sys.exit(sys.version_info < (3, 11))'
    if [[ :$PATH: == *:/usr/bin:* ]] && /usr/bin/python3 -c "$will_do" &>/dev/null; then
        echo /usr/bin/python3
    else
        echo python3
    fi
}

check_python() {
    if ! command -v "$PYTHON" >/dev/null; then
        echo "Python 3.11 or later is needed, and $PYTHON was not found."
    elif ! "$PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        echo "Python 3.11 or later is needed, and $PYTHON is $("$PYTHON" --version 2>&1)." \
            "Name another with PYTHON=/path/to/python3."
    fi
}

# node_is_supported VERSION: what all the dashboard's tools allow, as in package.json's `engines`.
node_is_supported() {
    local major minor
    IFS=. read -r major minor _ <<<"${1#v}"
    ((major == 20 && minor >= 19 || major == 22 && minor >= 13 || major >= 24))
}

check_node() {
    local needed="Node.js 24 or later is needed (or 22 from 22.13, or 20 from 20.19)"
    if ! command -v node >/dev/null; then
        echo "$needed, and node was not found."
    elif ! node_is_supported "$(node --version)"; then
        echo "$needed, and this is $(node --version)."
    elif ! command -v npm >/dev/null; then
        echo "npm is needed beside Node.js, and was not found."
    fi
}

# The tests build every adapter. Debian's Go and Rust are too old for some, so apt is not asked.
check_go() {
    local least found
    least=$(sed -n 's/^go //p' adapters/*/go.mod | sort -V | sed -n '$p')
    local needed="Go $least or later is needed to test the adapters"
    if ! command -v go >/dev/null; then
        echo "$needed, and go was not found. Install it from go.dev/dl."
        return
    fi
    found=$(GOTOOLCHAIN=local go version | sed 's/^[^0-9]*\([0-9.]*\).*/\1/')
    if ! printf '%s\n' "$least" "$found" | sort -CV; then
        echo "$needed, and this is $found. Install it from go.dev/dl, or have Go 1.21 or later" \
            "fetch it: PATH=\$(GOTOOLCHAIN=go$least go env GOROOT)/bin:\$PATH"
    fi
}

check_cargo() {
    command -v cargo >/dev/null ||
        echo "cargo is needed to test the adapters, and was not found. Install it with rustup."
}

relic_constant() {
    sed -n "s/^$1 = \"\(.*\)\"/\1/p" worker/pairbench_worker/relic.py
}

check_relic() {
    local cache=${PAIRBENCH_CACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/pairbench} upstream
    upstream=$(relic_constant UPSTREAM)
    if [[ -n ${PAIRBENCH_RELIC_SOURCE:-} || -d $cache/relic-source/$(relic_constant DIGEST) ]] ||
        command -v cargo >/dev/null; then
        return
    fi
    # Without git this cannot be known yet. It is installed next, and the fetch will tell.
    if command -v git >/dev/null &&
        ! GIT_TERMINAL_PROMPT=0 timeout 20 git ls-remote "$upstream" HEAD &>/dev/null; then
        echo "RELIC's source is needed, but cargo was not found and $upstream is out of reach." \
            "Install cargo, or set PAIRBENCH_RELIC_SOURCE to a folder or git URL."
    fi
}

# require CHECK...: stops with everything that is wrong.
require() {
    local problems
    problems=$(for name in linux "$@"; do "check_$name"; done)
    if [[ -n $problems ]]; then
        echo "$problems" >&2
        exit 1
    fi
}
