PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

# The tests start the bot as a process a hundred times, and each would compile it anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint long-test browser-test install-test postgres-test

run: .venv/playground-installed
	$(BIN)/cardhall

# Many tests wait for a process or a timer, so three workers suit even two cores.
test: .venv/dev-installed
	$(BIN)/pytest --quiet --numprocesses 3 --dist worksteal

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

long-test: .venv/dev-installed
	$(BIN)/pytest --quiet --numprocesses 3 --dist worksteal -m long

browser-test: .venv/dev-installed
	$(BIN)/pytest --quiet --numprocesses 2 --dist worksteal -m browser

install-test: .venv/dev-installed
	$(BIN)/pytest --quiet --numprocesses 2 -m install

postgres-test: .venv/dev-installed
	$(BIN)/pytest --quiet --numprocesses auto --maxprocesses 4 --dist worksteal --postgres -m "" \
		tests/bot/sessions tests/bot/storage tests/e2e/test_daily.py tests/process

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[$*]'
	@touch $@
