# Through the shell, because make's own functions split a path at its spaces.
ROOT := $(shell cd "$$(dirname "$(strip $(MAKEFILE_LIST))")" && pwd)

.PHONY: help setup run check test test-containers lint bench starter docs lock
.NOTPARALLEL:

help:
	@echo 'make run     set up, then start pairbench   (ARGS="--port 9000")'
	@echo 'make setup   set up only; the command is .venv/bin/pairbench'
	@echo 'make check   the static checks and the quick tests'
	@echo 'make test    every check and test           (ARGS go to pytest)'
	@echo 'make test-containers   the images, the container runner and Compose, as root'
	@echo 'make lint    the static checks alone'
	@echo 'make bench   the benchmarks                 (ARGS="speed fidelity")'
	@echo 'make starter   measure the shipped figures anew, on an idle machine'
	@echo 'make docs    renew the generated pages of docs/reference/'
	@echo 'make lock    renew requirements.lock from pyproject.toml'

setup:
	@"$(ROOT)/scripts/setup.sh" run

run: setup
	@exec setpriv --pdeathsig TERM "$(ROOT)/.venv/bin/pairbench" up $(ARGS)

lint:
	@"$(ROOT)/scripts/setup.sh" lint
	@"$(ROOT)/scripts/lint.sh"

check:
	@"$(ROOT)/scripts/setup.sh" check
	@"$(ROOT)/scripts/lint.sh"
	cd "$(ROOT)/frontend" && CI=true npm test
	cd "$(ROOT)" && .venv/bin/python -m pytest -n "$$(nproc)" tests/unit $(ARGS)

test:
	@"$(ROOT)/scripts/setup.sh" test
	@"$(ROOT)/scripts/lint.sh"
	cd "$(ROOT)/frontend" && CI=true npm test
	cd "$(ROOT)" && .venv/bin/python -m pytest -n auto --durations=20 $(ARGS)

test-containers:
	@"$(ROOT)/scripts/setup.sh" containers
	@exec "$(ROOT)/scripts/test-containers.sh" $(ARGS)

bench:
	@"$(ROOT)/scripts/setup.sh" bench
	@cd "$(ROOT)" && exec .venv/bin/python -m benchmarks $(ARGS)

starter:
	@"$(ROOT)/scripts/setup.sh" bench
	@exec "$(ROOT)/.venv/bin/python" "$(ROOT)/scripts/starter.py" $(ARGS)

docs:
	@"$(ROOT)/scripts/setup.sh" lint
	@"$(ROOT)/.venv/bin/python" "$(ROOT)/scripts/reference.py"

lock:
	@"$(ROOT)/scripts/lock.sh"
