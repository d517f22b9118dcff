PYTHON ?= python3
BIN := .venv/bin
SITE_SOURCES := $(shell find site -type f -not -path 'site/conquest_site/*' -not -path 'site/src/generated/*')
# These play whole wars through the handlers on moto, and take as long as all the other tests of `make test`.
SLOW_TESTS := tests/wars tests/alerts tests/tournaments tests/fault_injection
# Containers often set this. The tests start hundreds of processes, and each would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test test-slow test-browser test-cross-browser test-on-date snapshots faults bench lint format site types browser pictures lock

play: .venv/installed site
	$(BIN)/conquest play $(ARGS)

test: lint site browser
	$(BIN)/pytest -n auto --dist loadfile $(addprefix --ignore ,tests/browser $(SLOW_TESTS)) $(ARGS)

test-slow: .venv/installed site
	$(BIN)/pytest -n auto --dist loadfile $(SLOW_TESTS) $(ARGS)

test-browser: .venv/installed site browser
	$(BIN)/pytest -n auto --dist loadfile tests/browser $(ARGS)

# Plays a turn of each game in Firefox and in WebKit, and saves screenshots in build/cross-browser.
test-cross-browser: .venv/installed site
	$(BIN)/python -m tests.cross_browser.browsers
	$(BIN)/pytest tests/cross_browser $(ARGS)

# Runs tests with the system date set to DATE, as in `make test-on-date DATE=2027-03-14 ARGS=tests/news`. Needs datefudge.
test-on-date: .venv/installed site browser
	datefudge '$(DATE)' $(BIN)/pytest $(or $(ARGS),-n auto --dist loadfile)

# Rewrites the snapshots of the stored schemas and the OpenAPI document.
snapshots: .venv/installed
	$(BIN)/python -m tests.compatibility.update_snapshots

# Plays TURNS turns under injected faults, the same number in each game.
TURNS ?= 2000
SEED ?= 0
faults: .venv/installed site
	$(BIN)/python -m tests.fault_injection.harness $(TURNS) $(SEED)

# Rewrites the tables in docs/performance.md. BENCH=name runs another module of benchmarks instead.
BENCH ?= goals
bench: .venv/installed site browser build/python/installed build/peers/installed build/release/installed
	$(BIN)/python -m benchmarks.$(BENCH) $(ARGS)

# Baselines for the benchmarks, installed separately: neither is a dependency, and diplomacy is AGPL.
build/peers/installed: | .venv/installed build/python/installed
	$(UV) pip install --python $(BIN)/python --target $(@D)/diplomacy diplomacy==1.1.2
	$(UV) pip install --python $(LAMBDA_PYTHON) --target $(@D)/tracer --no-deps aws-xray-sdk==2.16.0 wrapt==2.5.2
	touch $@

# Release 0.1.0, which the benchmarks measure in the same run. Biome rejects a second root configuration.
build/release/installed:
	mkdir -p $(@D)
	git archive ad687e8 | tar -x --exclude biome.json -C $(@D)
	$(MAKE) -C $(@D) .venv/installed site
	touch $@

lint: .venv/installed types
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/cfn-lint template.yaml
	npx biome ci
	npx tsc
	npx tsc -p site/src/service-worker

format: .venv/installed node_modules/installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npx biome check --write

site: site/conquest_site/static/manifest.json

site/conquest_site/static/manifest.json: node_modules/installed $(SITE_SOURCES)
	node site/build.mjs

# Generates the TypeScript API types from the OpenAPI document.
types: .venv/installed node_modules/installed
	mkdir -p site/src/generated
	$(BIN)/conquest openapi > site/src/generated/openapi.json
	npx openapi-typescript site/src/generated/openapi.json -o site/src/generated/api.ts

browser: .venv/installed
	$(BIN)/python -m tests.support.chromium

# Retakes the README's picture and the front page's cover of each game.
pictures: .venv/installed site browser
	$(BIN)/python -m tests.tools.take_pictures $(ARGS)

lock: .venv/installed
	$(BIN)/uv pip compile -q pyproject.toml --group dev --universal --python-version 3.11 \
		--no-header --no-annotate -o requirements/dev.txt

.venv/installed: pyproject.toml requirements/dev.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c requirements/dev.txt uv
	$(BIN)/uv pip install -q --system-certs --python $(BIN)/python -r requirements/dev.txt
	$(BIN)/uv pip install -q --python $(BIN)/python --no-deps --no-build-isolation -e .
	touch $@

node_modules/installed: package.json package-lock.json
	npm ci --silent
	touch $@

-include infra/stack.mk
