PYTHON = python3
HOST = 127.0.0.1
PORT = 8000
BIN = .venv/bin
INSTALL = $(BIN)/pip install --disable-pip-version-check --require-hashes
PYTEST = $(BIN)/pytest -q -rs -n auto --maxprocesses 4 --dist worksteal

.PHONY: run demo install install-train compiled test test-python test-chromium test-services test-install test-dependencies test-browsers test-floors lint translations bench pin

run: .venv/runtime.stamp
	$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

demo: export TESSERA_DATA_DIR = demo-data
demo: .venv/runtime.stamp
	@if test -f demo-data/demo-password; \
		then echo "Log in as demo_player or demo_moderator. The password is: $$(cat demo-data/demo-password)"; \
		else $(BIN)/python manage.py seed_demo; fi
	$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

install: .venv/dev.stamp

# Adds Numba and SciPy, for training and for mining puzzles.
install-train: install
	$(INSTALL) -r requirements-train.txt

# The tests start a hundred processes, which would each compile the source.
compiled: install
	$(BIN)/python -m compileall -q accounts config games tests/support

# Two runs, because pytest-asyncio cannot follow Playwright's event loop in one process. They run side by side,
# so that neither leaves a core idle.
test: compiled
	$(MAKE) -j2 --keep-going --no-print-directory test-python test-chromium

test-python: install
	$(PYTEST) --ignore tests/browser -m "not services and not install"

test-chromium: install
	$(PYTEST) tests/browser

test-services: compiled
	$(BIN)/python -m tests.support.services $(PYTEST) --ignore tests/browser -m "not standalone and not install"

test-install: install
	$(BIN)/pytest -q tests/hosting/test_install.py -k pinned-wheel

# After changing the dependencies, the packaging, Otrixx's rules or its network.
test-dependencies: install-train
	$(BIN)/pytest -q tests/hosting/test_install.py tests/hosting/test_arm_wheels.py tests/bots/compiled_play.py

# Needs Firefox, geckodriver, WebKitWebDriver and Xvfb.
test-browsers: install
	xvfb-run -a $(BIN)/pytest -q -o faulthandler_timeout=1800 tests/other_browsers.py

# Both suites on the oldest versions that pyproject.toml allows, with the pinned test tools.
FLOORS = .venv/floors
PRINT_DEPENDENCIES = import tomllib; project = tomllib.load(open("pyproject.toml", "rb"))["project"]; \
	print(*project["dependencies"], sep="\n")
test-floors: install
	$(PYTHON) -m venv --clear $(FLOORS)
	$(FLOORS)/bin/python -c '$(PRINT_DEPENDENCIES)' | sed 's/>=/==/' > $(FLOORS)/requirements.txt
	grep -vxFf requirements.txt requirements-dev.txt | grep -o '^[a-z][^\]*' >> $(FLOORS)/requirements.txt
	$(FLOORS)/bin/pip install -q --no-compile -r $(FLOORS)/requirements.txt
	$(MAKE) --keep-going test test-services BIN=$(FLOORS)/bin

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# After changing a text, and again after translating it. Needs gettext.
translations: install
	$(BIN)/python manage.py makemessages --all --no-location --no-obsolete --no-wrap --ignore tests
	$(BIN)/python manage.py compilemessages --ignore .venv
	msgfmt --statistics --output-file /dev/null config/locale/*/LC_MESSAGES/django.po

bench: install
	$(BIN)/python -m tests.benchmarks

# After changing the dependencies in pyproject.toml. Needs uv.
PIN = uv pip compile -q --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
pin:
	$(PIN) pyproject.toml -o requirements.txt
	$(PIN) pyproject.toml -o requirements-dev.txt --extra dev -c requirements.txt
	$(PIN) pyproject.toml -o requirements-train.txt --extra train -c requirements.txt \
		$$(grep -o '^[a-z][^=]*' requirements.txt | sed 's/^/--no-emit-package /')
	$(PIN) --group build -o requirements-build.txt -c requirements-dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Tessera needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	@echo "Making a Python environment in .venv."
	$(PYTHON) -m venv .venv

.venv/runtime.stamp: requirements.txt | $(BIN)/pip
	@echo "Installing Tessera's libraries. This takes a few minutes, and is not needed at the next start."
	$(INSTALL) -r $<
	touch $@

.venv/dev.stamp: requirements-dev.txt | $(BIN)/pip
	$(INSTALL) -r $<
	touch .venv/runtime.stamp $@
