PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint chaos bench bench-wide

demo: $(BIN)/.installed
	$(BIN)/mostrador demo $(ARGS)

test: $(BIN)/.installed-dev
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal $(ARGS)

lint: $(BIN)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry mostrador workflows activities

chaos: $(BIN)/.installed-dev
	$(BIN)/python -m tests.chaos $(ARGS)

bench: $(BIN)/.installed-dev
	$(BIN)/python -m bench.race $(ARGS)

bench-wide: $(BIN)/.installed-dev
	$(BIN)/python -m bench.wide $(ARGS)

$(BIN)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

$(BIN)/.installed-dev: $(BIN)/.installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@
