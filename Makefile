# Needs only python3 and make. uv, fetched when missing, brings the right Python.
UV := $(or $(shell command -v uv),.tools/bin/uv)
BIN := .venv/bin

.PHONY: demo test check install constraints

demo: install
	$(BIN)/threadesk demo

test: install
	PATH="$(abspath $(dir $(UV))):$$PATH" $(BIN)/pytest -n 3 --dist loadfile

check: install
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt | $(UV)
	$(UV) venv --quiet --allow-existing .venv
	$(UV) pip install --quiet --python .venv --constraint constraints.txt --editable '.[dev]'
	touch $@

# Debian's python3 may come without venv, or without pip, so either will do.
.tools/bin/uv:
	(python3 -m venv .tools && .tools/bin/pip install --quiet uv) || python3 -m pip install --quiet --upgrade --target .tools uv

constraints: | $(UV)
	$(UV) pip compile --quiet --universal --python-version 3.12 --all-extras --no-header --no-annotate pyproject.toml -o constraints.txt
