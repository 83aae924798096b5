#!/usr/bin/env bash
# Pins the newest versions that pyproject.toml allows.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"${PYTHON:-python3}" -m venv "$scratch"
"$scratch/bin/python" -m pip install --quiet --editable '.[dev]'
{
    echo '# Constraints for pip. `make lock` writes this file.'
    "$scratch/bin/python" -m pip freeze --exclude-editable
} >requirements.lock
