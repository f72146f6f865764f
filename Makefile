PYTHON ?= python3
BIN := .venv/bin
TOO_OLD := Barrow needs Python 3.11 or later, not %d.%d. Get it from python.org, or name one: make run PYTHON=python3.13

.PHONY: run test lint bench soak docs test-windows test-lowest test-newest

run: .venv/ready
	@$(BIN)/barrow

test: .venv/ready-dev
	$(BIN)/pytest -q -rfEs -n auto

test-windows: .venv/ready
	.ci/windows -n auto

test-lowest: .venv/ready
	.ci/lowest -n auto

test-newest:
	.ci/newest -n auto

lint: .venv/ready-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/ready-dev
	$(BIN)/python -m benchmarks.speed

soak: .venv/ready-dev
	$(BIN)/python -m benchmarks.soak

docs: .venv/ready-dev
	$(BIN)/python -m docs.generate

.venv/ready: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("$(TOO_OLD)" % sys.version_info[:2])'
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install -q -c constraints.txt -e .
	@touch $@

.venv/ready-dev: .venv/ready
	$(BIN)/pip install -q -c constraints.txt -e '.[dev]'
	@touch $@
