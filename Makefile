PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench soak docs

run: .venv/ready
	@$(BIN)/barrow

test: .venv/ready-dev
	$(BIN)/pytest -q -n auto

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
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e .
	@touch $@

.venv/ready-dev: .venv/ready
	$(BIN)/pip install -q -c constraints.txt -e '.[dev]'
	@touch $@
