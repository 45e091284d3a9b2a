# `make run` and `make test` need only Python and make. Everything is installed inside this folder.
PYTHON ?= python3
# gensim has no wheels past 3.13. uv finds a Python in this range, or downloads one.
SUPPORTED = >=3.11,<3.14
BIN = $(CURDIR)/.venv/bin
export UV_COMPILE_BYTECODE = 1
export PATH := $(BIN):$(PATH):$(CURDIR)/.tools/bin

.PHONY: run test lint extension node-tools geckodriver

run: .venv/.product
	$(BIN)/draftcast serve $(ARGS)

test: lint geckodriver
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: .venv/.development node-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@if [ -d node_modules ]; then npm run --silent lint; else echo "SKIPPED: the JavaScript checks need Node 20."; [ -z "$$CI" ]; fi

extension: .venv/.product
	$(BIN)/python scripts/package_extension.py

.venv/pyvenv.cfg:
	@command -v uv >/dev/null || { $(PYTHON) -m venv .tools && .tools/bin/pip install --quiet uv; } \
		|| $(PYTHON) -m pip install --quiet --upgrade --target .tools uv
	uv venv --quiet --python '$(SUPPORTED)' .venv

.venv/.product: pyproject.toml .venv/pyvenv.cfg
	uv pip install --python .venv --editable .
	$(BIN)/python -m compileall -q server plugins
	@touch $@

.venv/.development: .venv/.product
	uv pip install --python .venv --editable . --group dev
	@touch $@

node-tools:
	@if command -v npm >/dev/null && [ ! node_modules/.package-lock.json -nt package-lock.json ]; then npm ci; fi

geckodriver:
	@if ! command -v geckodriver >/dev/null && [ ! -d .tools/gecko ] && command -v micromamba >/dev/null; then \
		micromamba create --yes --quiet --prefix $(CURDIR)/.tools/gecko --channel conda-forge geckodriver; fi
