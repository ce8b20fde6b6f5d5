PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --python $(BIN)/python --config-settings-package sensegraph:editable_mode=strict
# A strict editable install is a tree of links, so it is renewed when a folder gains or loses a file.
FOLDERS := $(shell find app graph loaders semantics ui -type d -not -name __pycache__)

.PHONY: install lint test
install: .venv/installed

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

.venv/installed: $(BIN)/uv pyproject.toml $(FOLDERS)
	$(INSTALL) --reinstall-package sensegraph --editable ".[dev]"
	touch $@

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test: install
	$(BIN)/pytest
