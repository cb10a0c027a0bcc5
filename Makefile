PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo quick test verify lint lowest docs bench tune reports notebooks

demo: $(READY)
	mkdir -p out
	$(BIN)/playtest balance dont --by character --set tree=hard --top 3 --plot out/characters.png

# The tests of rules, statistics and inputs. None compiles one of the larger games.
QUICK := tests/games $(addprefix tests/core/test_,chance.py components.py fingerprint.py records.py reference.py) \
	$(addprefix tests/analyzer/test_,card_sheets.py play_logs.py rules_folders.py schedule.py shell.py stand_ins.py statistics.py)

quick: $(READY)
	$(BIN)/pytest -n auto --quick -m 'not compiles and not verify' $(QUICK)

test: $(READY)
	$(BIN)/pytest -n auto --dist loadgroup

verify: $(READY)
	NUMBA_BOUNDSCHECK=0 $(BIN)/pytest -m verify

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(READY)
	$(BIN)/python docs/make_reference.py

lowest: $(READY)
	.ci/lowest

bench: $(READY)
	$(BIN)/python -m pip install --quiet --editable '.[bench]'
	$(BIN)/python -m benchmarks

tune: $(READY)
	for script in tuning/*.sh; do PATH="$(abspath $(BIN)):$$PATH" sh $$script || exit; done

reports: $(READY)
	for study in reports/*/study.toml; do $(BIN)/playtest report $$study -o $$(dirname $$study) --markdown || exit; done

notebooks: $(READY)
	PATH="$(abspath $(BIN)):$$PATH" jupyter execute --inplace notebooks/*.ipynb

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
