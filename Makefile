# `make run` and `make test` need only Python and make. Everything is installed inside this folder.
PYTHON ?= python3
# gensim has no wheels past 3.13. uv finds a Python in this range, or downloads one.
SUPPORTED = >=3.11,<3.14
BIN = $(CURDIR)/.venv/bin
export UV_COMPILE_BYTECODE = 1
unexport PYTHONDONTWRITEBYTECODE
export PATH := $(BIN):$(PATH):$(CURDIR)/.tools/bin
BLUESKY_TOOLS ?= $(CURDIR)/.tools/bluesky
PINNED = --constraints constraints.txt --build-constraints constraints.txt
UPGRADE = --upgrade

.PHONY: run pins test pytest test-bluesky lint lint-python lint-javascript extension node-tools geckodriver

run: .venv/.product
	$(BIN)/draftcast serve $(if $(PORT),--port $(PORT)) $(ARGS)

# Pins the latest releases. `make pins UPGRADE=` keeps each pin that pyproject.toml still allows.
pins: .venv/pyvenv.cfg
	uv pip compile --quiet pyproject.toml --group dev --universal --python-version 3.11 --no-annotate $(UPGRADE) \
		--custom-compile-command 'make pins' --output-file constraints.txt

test:
	@$(MAKE) --no-print-directory --jobs 3 lint pytest

pytest: .venv/.development node-tools geckodriver
	$(BIN)/pytest --numprocesses 3 --dist loadfile $(ARGS)

# Against Bluesky's own servers, on loopback. Needs micromamba, a C++ compiler, Redis and PostgreSQL.
test-bluesky: .venv/.development $(BLUESKY_TOOLS)/.installed
	BLUESKY_TOOLS=$(BLUESKY_TOOLS) $(BIN)/pytest tests/bluesky/check_syncing.py $(ARGS)

lint: lint-python lint-javascript

lint-python: .venv/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-javascript: node-tools
	@if [ -d node_modules ]; then npm run --silent lint; else echo "SKIPPED: the JavaScript checks need Node 20."; [ -z "$$CI" ]; fi

extension: .venv/.product
	$(BIN)/python scripts/package_extension.py

.venv/pyvenv.cfg:
	@command -v uv >/dev/null || { $(PYTHON) -m venv .tools && .tools/bin/pip install --quiet uv; } \
		|| $(PYTHON) -m pip install --quiet --upgrade --target .tools uv
	uv venv --quiet --python '$(SUPPORTED)' .venv

.venv/.product: pyproject.toml constraints.txt .venv/pyvenv.cfg
	uv pip install --python .venv $(PINNED) --editable .
	$(BIN)/python -m compileall -q server plugins
	@touch $@

.venv/.development: .venv/.product
	uv pip install --python .venv $(PINNED) --editable . --group dev
	@touch $@

node-tools:
	@if command -v npm >/dev/null && [ ! node_modules/.package-lock.json -nt package-lock.json ]; then npm ci; fi

$(BLUESKY_TOOLS)/.installed: export PATH := $(BLUESKY_TOOLS)/node/bin:$(PATH)
$(BLUESKY_TOOLS)/.installed:
	micromamba create --yes --quiet --prefix $(@D)/node --channel conda-forge nodejs=22
	cd $(@D) && echo '{"private": true}' > package.json \
		&& npm install --ignore-scripts --no-audit --no-fund --save-exact @atproto/dev-env@0.6.7 \
		&& npm_config_build_from_source=true npm_config_nodedir=$(@D)/node CFLAGS=-O0 CXXFLAGS=-O0 npm rebuild better-sqlite3
	@touch $@

geckodriver:
	@if ! command -v geckodriver >/dev/null && [ ! -d .tools/gecko ] && command -v micromamba >/dev/null; then \
		micromamba create --yes --quiet --prefix $(CURDIR)/.tools/gecko --channel conda-forge geckodriver; fi
