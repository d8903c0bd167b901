PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: install demo test lint lock marts empty-tables

install: $(INSTALLED)

$(INSTALLED): pyproject.toml requirements.lock
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.lock --editable '.[dev]'
	touch $@

demo: $(INSTALLED)
	$(BIN)/notemart build demo --out out/demo
	@echo "To search and review its charts in a browser: $(BIN)/notemart serve --out out/demo"

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	mkdir -p target
	$(BIN)/sqlfluff lint --processes 2 models

# Run this after adding, renaming or removing a mart.
marts:
	$(PYTHON) scripts/list_marts.py

# Run this after adding or removing a model, or changing the columns of one.
empty-tables: $(INSTALLED)
	$(BIN)/python scripts/empty_tables.py

# Records the versions now in .venv, without local suffixes such as +cpu.
lock:
	$(BIN)/pip list --format=freeze --exclude notemart --exclude pip --exclude setuptools | sed 's/+.*//' > requirements.lock
