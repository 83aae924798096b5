#!/usr/bin/env bash
# setup.sh TARGET: does what that make target needs, and skips what is up to date.
set -euo pipefail
# A relative setting means the folder that make was run in.
for setting in PAIRBENCH_CACHE_DIR PAIRBENCH_RELIC_SOURCE; do
    if [[ -d ${!setting:-} ]]; then export "$setting=$(realpath "${!setting}")"; fi
done
cd "$(dirname "$0")/.."
PYTHON=${PYTHON:-python3}
source scripts/prerequisites.sh
source scripts/packages.sh

# fingerprint PATH...: changes with the files, and with where the checkout is.
fingerprint() {
    pwd
    find "$@" \( -name node_modules -o -name dist -o -name __pycache__ \) -prune -o -type f -print0 |
        sort -z | xargs -0 sha256sum | sha256sum
}

# step TITLE STAMP FINGERPRINT COMMAND...: runs the command unless the stamp holds the fingerprint.
step() {
    local title=$1 stamp=$2 wanted=$3
    shift 3
    if [[ ! -f $stamp || $(<"$stamp") != "$wanted" ]]; then
        echo "==> $title"
        rm -f "$stamp"
        "$@"
        echo "$wanted" >"$stamp"
    fi
}

pip_install() {
    .venv/bin/pip --version &>/dev/null || "$PYTHON" -m venv --clear .venv
    .venv/bin/python -m pip install --quiet --disable-pip-version-check \
        --constraint requirements.lock --editable "$1"
}

python_packages() {
    local inputs
    inputs=$(fingerprint pyproject.toml requirements.lock)
    step "Installing Python packages" .venv/.packages "$inputs" pip_install .
    if [[ ${1:-} == dev ]]; then
        step "Installing test tools" .venv/.tools "$inputs" pip_install '.[dev]'
    fi
}

programs() {
    step "Building RELIC and the schemes" .venv/.programs \
        "$(fingerprint native worker) ${PAIRBENCH_CACHE_DIR:-} ${PAIRBENCH_RELIC_SOURCE:-}" \
        .venv/bin/pairbench build
}

node_packages() {
    step "Installing the dashboard's packages" frontend/node_modules/.stamp \
        "$(fingerprint frontend/package.json frontend/package-lock.json)" \
        npm --prefix frontend ci --include=dev --no-audit --no-fund --loglevel=error
}

dashboard() {
    node_packages
    [[ -f frontend/dist/index.html ]] || rm -f frontend/node_modules/.built
    step "Building the dashboard" frontend/node_modules/.built "$(fingerprint frontend)" \
        npm --prefix frontend run --silent build
}

toolchain=(python3-venv gcc g++ libc6-dev libgmp-dev libssl-dev cmake ninja-build git util-linux)
servers=(postgresql redis-server)
engine=(podman runc catatonit netavark aardvark-dns iptables iproute2 mmdebstrap)

# A pipeline runs its two sides at once, and unlike with `&`, Ctrl-C reaches both.
case ${1:-} in
run)
    require python node relic
    install_packages "${toolchain[@]}" "${servers[@]}"
    dashboard >&2 | { python_packages; programs; }
    ;;
test)
    require python node relic
    install_packages "${toolchain[@]}" "${servers[@]}" chromium curl texlive-latex-{base,recommended}
    dashboard >&2 | { python_packages dev; programs; }
    ;;
containers)
    require python node
    install_packages python3-venv git util-linux "${servers[@]}" "${engine[@]}"
    python_packages dev
    ;;
lint)
    require python node
    install_packages python3-venv
    node_packages >&2 | python_packages dev
    ;;
bench)
    require python relic
    install_packages "${toolchain[@]}" "${servers[@]}"
    python_packages
    ;;
*)
    echo "Usage: $0 run|test|containers|lint|bench" >&2
    exit 2
    ;;
esac
