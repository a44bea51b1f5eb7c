# Each target sets up what it needs in .venv. None but `run` opens your own games.
BIN := .venv/bin
CATALOGUES := -i .venv/messages.pot -d scorekeeper/translations --no-wrap

.PHONY: run demo test soak lint lint-scripts format words bench screenshots clean

run:
	@./start-linux.sh serve $(ARGS)

demo:
	@./start-linux.sh demo $(ARGS)

test: lint
	$(BIN)/pytest -n 4 --dist worksteal -m "not lengthy" $(ARGS)

# Also the lengthy tests, with ten times the races, kills and random games.
soak: .venv/.dev
	SOAK=10 $(BIN)/pytest -n 4 --dist worksteal $(ARGS)

lint: .venv/.dev lint-scripts
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports

ifneq ($(shell command -v npm),)
lint-scripts: node_modules/.installed
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc
else
lint-scripts:
	@echo "The scripts in static/js were not checked. That needs Node 18 or later, with npm."
	@test "$(CI)" != true
endif

format: .venv/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	if [ -d node_modules ]; then node_modules/.bin/biome check --write; fi

# Brings each catalogue up to date with the code. NEW=it begins another language.
words: .venv/.dev
	$(BIN)/pybabel -q extract -F pyproject.toml --add-location=file -o .venv/messages.pot .
	$(if $(NEW),$(BIN)/pybabel init $(CATALOGUES) -l $(NEW))
	$(BIN)/pybabel update $(CATALOGUES) --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

screenshots: .venv/.dev
	$(BIN)/python -m tests.browser.screenshots

clean:
	rm -rf .venv node_modules dist .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

.venv/.dev: pyproject.toml
	@./start-linux.sh --version
	@echo "Installing the test tools into .venv ..."
	@$(BIN)/python -m pip install -qq --disable-pip-version-check -e '.[dev]'
	@touch $@

node_modules/.installed: package.json
	@echo "Installing the checkers of static/js into node_modules ..."
	@npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@
