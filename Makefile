PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo test verify lint

demo: $(READY)
	mkdir -p out
	$(BIN)/playtest balance brew --by character -n 20000 --plot out/brew-characters.png

test: $(READY)
	$(BIN)/pytest -n auto --dist loadgroup

verify: $(READY)
	NUMBA_BOUNDSCHECK=0 $(BIN)/pytest -m verify

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
