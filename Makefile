# Needs only python3 and make. uv, fetched when missing, brings the right Python.
UV := $(or $(shell command -v uv),.tools/bin/uv)
BIN := .venv/bin
FRAMEWORKS := adk langgraph strands kagent agno pydantic-ai
REQUIREMENTS := tests/frameworks/requirements
# The tests that start whole processes or a browser.
END_TO_END := tests/e2e tests/bot/web tests/bot/cli tests/upgrade tests/agents/slow tests/bot/core/test_replay.py \
	$(patsubst %,tests/agents/host/test_%.py,budgets example plain_graphs recovery supervisor)

.PHONY: demo test test-e2e test-frameworks test-postgres test-production chaos check docs install foreign pandas frameworks constraints framework-pins

demo: install
	$(BIN)/threadesk demo

test: install
	$(BIN)/pytest -n 3 --dist loadfile $(addprefix --ignore ,$(END_TO_END))

test-e2e: install foreign pandas
	PATH="$(abspath $(dir $(UV))):$$PATH" $(BIN)/pytest -n 3 --dist loadfile $(END_TO_END)

test-frameworks: install frameworks
	$(BIN)/pytest -n 3 --dist loadgroup tests/frameworks

test-postgres: install foreign
	PATH="$(abspath $(dir $(UV))):$$PATH" $(BIN)/python -m tests.support.postgres $(BIN)/pytest -n 3 --dist loadfile $(addprefix tests/,bot agents/chain agents/host e2e upgrade)

# Behind PgBouncer, across network namespaces, through restarts and restores. Only this target runs that folder.
test-production: install
	$(BIN)/pytest -n 3 --dist load -rs tests/e2e/production

# The short form. benchmarks/README.md has the long one.
chaos: install
	$(BIN)/pytest -q benchmarks
	$(BIN)/python -m benchmarks.chaos --tasks 60 --window 10 --http
	$(BIN)/python -m benchmarks.chaos --tasks 60 --window 10 --postgres
	$(BIN)/python -m benchmarks.chaos --cast outside --tasks 100 --window 10 --outage 10 --http
	$(BIN)/python -m benchmarks.chaos --cast outside --tasks 100 --window 10 --outage 10 --postgres

check: install
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry adapters agents bot config
	$(BIN)/pytest -q tests/test_structure.py

# Writes docs/configuration.md from the settings' types and the commands' help.
docs: install
	$(BIN)/python -m docs.reference

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt | $(UV)
	$(UV) venv --quiet --allow-existing .venv
	$(UV) pip install --quiet --python .venv --constraint constraints.txt --editable '.[dev]'
	touch $@

# Other people's A2A servers, for tests/e2e/foreign. Without npm, the JavaScript one is skipped.
foreign: .tools/a2a-0.3/installed $(if $(shell command -v npm),.tools/a2a-js/installed)

.tools/a2a-0.3/installed: Makefile | $(UV)
	$(UV) venv --quiet --allow-existing $(@D)
	$(UV) pip install --quiet --compile-bytecode --python $(@D) \
		'a2a-sdk[http-server]==0.3.26' sse-starlette==5.0.1 starlette==1.11.2 uvicorn==0.58.0
	touch $@

.tools/a2a-js/installed: Makefile
	mkdir -p $(@D)
	npm install --prefix $(@D) --loglevel error --no-save --no-package-lock --no-audit --no-fund --ignore-scripts \
		@a2a-js/sdk@1.3.0 express@5.3.0
	touch $@

# A virtual environment with compiled packages, for the reviewer's bubblewrap sandbox in tests/agents/slow.
pandas: .tools/pandas/installed

.tools/pandas/installed: Makefile | $(UV)
	$(UV) venv --quiet --allow-existing --python '>=3.12' $(@D)
	$(UV) pip install --quiet --compile-bytecode --python $(@D) numpy==2.6.0 pandas==3.1.2 python-dateutil==4.0.0 tzdata==2026.6
	touch $@

# The agent frameworks, for tests/frameworks. They need different versions of a2a-sdk, so each has its own environment.
frameworks: $(FRAMEWORKS:%=.tools/frameworks/%/installed)

.tools/frameworks/%/installed: $(REQUIREMENTS)/%.txt | $(UV)
	$(UV) venv --quiet --allow-existing $(@D)
	$(UV) pip sync --quiet --compile-bytecode --python $(@D) $<
	touch $@

# Debian's python3 may come without venv, or without pip, so either will do.
.tools/bin/uv:
	(python3 -m venv .tools && .tools/bin/pip install --quiet uv) || python3 -m pip install --quiet --upgrade --target .tools uv

constraints: | $(UV)
	$(UV) pip compile --quiet --universal --python-version 3.12 --all-extras --no-header --no-annotate pyproject.toml -o constraints.txt

framework-pins: | $(UV)
	set -e; for name in $(FRAMEWORKS); do \
		$(UV) pip compile --quiet --universal --python-version 3.12 --no-header --no-annotate \
			$(REQUIREMENTS)/$$name.in -o $(REQUIREMENTS)/$$name.txt; \
	done
