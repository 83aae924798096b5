#!/usr/bin/env bash
# setup.sh TARGET: does what that make target needs, and skips what is up to date.
set -euo pipefail
# A relative setting means the folder that make was run in.
for setting in PAIRBENCH_CACHE_DIR PAIRBENCH_RELIC_SOURCE; do
    if [[ -d ${!setting:-} ]]; then export "$setting=$(realpath "${!setting}")"; fi
done
cd "$(dirname "$0")/.."
source scripts/prerequisites.sh
PYTHON=${PYTHON:-$(default_python)}
source scripts/packages.sh
source scripts/steps.sh

pip_install() {
    .venv/bin/pip --version &>/dev/null || "$PYTHON" -m venv --clear .venv
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --no-compile \
        --constraint requirements.lock --editable "$1" || return
    # pip would compile on one core, and the packages' own tests too. Some files are not Python 3.
    .venv/bin/python -m compileall -qq -j0 -x '^\.venv/.*/tests/' .venv/lib || true
}

python_packages() {
    local inputs
    inputs=$(fingerprint pyproject.toml requirements.lock)
    if [[ ${1:-} == dev ]]; then
        step "Installing Python packages and test tools" .venv/.tools "$inputs" pip_install '.[dev]'
        echo "$inputs" >.venv/.packages
    else
        step "Installing Python packages" .venv/.packages "$inputs" pip_install .
    fi
    # Under PYTHONDONTWRITEBYTECODE every process would compile these again. An error in one of
    # them is left for the checks, or for the process that imports it, to report.
    .venv/bin/python -m compileall -qq backend worker cli || true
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
latex=(texlive-latex-{base,recommended})
# acmart, IEEEtran and llncs, and what they load. The quick tests need only article.
classes=(texlive-{publishers,latex-extra,fonts-recommended} lmodern poppler-utils)
browser=chromium-headless-shell
engine=(podman runc catatonit netavark aardvark-dns iptables iproute2 mmdebstrap)

# A pipeline runs its parts at once, and unlike with `&`, Ctrl-C reaches them all.
case ${1:-} in
run)
    require python node relic
    install_packages "${toolchain[@]}" "${servers[@]}"
    dashboard >&2 | { python_packages; programs; }
    ;;
test)
    require python node relic go cargo
    install_packages python3-venv
    install_packages "${toolchain[@]}" "${servers[@]}" "${latex[@]}" "${classes[@]}" "$browser" curl >&2 |
        dashboard >&2 | python_packages dev
    programs
    ;;
check)
    require python node relic
    install_packages "${toolchain[@]}" "${latex[@]}"
    node_packages >&2 | python_packages dev
    ;;
containers)
    require python node go cargo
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
    echo "Usage: $0 run|test|check|containers|lint|bench" >&2
    exit 2
    ;;
esac
