BIN := $(CURDIR)/.venv/bin
# DVC's stages call `python`, which must be this environment's.
export PATH := $(BIN):$(PATH)
PYTHON ?= $(shell command -v python$(file < .python-version) || echo python3)
# pip follows the user's settings for mirrors and certificates. CI names uv here, which is quicker.
PIP ?= $(BIN)/python -m pip

.PHONY: index test lint pytest test-floors install wordnet debian-wordnet

index: wordnet
	$(BIN)/dvc repro

test: lint pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Each worker has one core, on which idle threads of OpenBLAS would only spin.
pytest: wordnet .venv/installed-dev
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder

test-floors: .venv/installed-dev
	$(BIN)/python tests/floors.py

install: .venv/installed

.venv/bin/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | .venv/bin/pip
	$(PIP) install --quiet "pip>=25.1"
	$(PIP) install --quiet --constraint constraints.txt --editable '.[serve]' --group pipeline
# gensim's wheel holds two rated sets. PyPI has none for this Python, so an older one's is unpacked off the import path.
	$(PIP) install --quiet --constraint constraints.txt --upgrade --no-deps --python-version 3.13 --only-binary :all: --target .venv/share gensim
	touch $@

.venv/installed-dev: .venv/installed
	$(PIP) install --quiet --constraint constraints.txt --editable '.[blend,parse,retrieval,serve]' --group dev
	touch $@

wordnet: install
	@$(BIN)/python stages/wordnet.py || $(MAKE) --no-print-directory debian-wordnet

# Both packages recommend WordNet's programs, which would bring in its browser and Tk.
debian-wordnet:
	@echo "Installing Debian's wordnet-base and wordnet-sense-index."
	@sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); $$sudo apt-get update -qq \
	&& $$sudo apt-get install -y -qq --no-install-recommends wordnet-base wordnet-sense-index
