BIN := $(CURDIR)/.venv/bin
# DVC's stages call `python`, which must be this environment's.
export PATH := $(BIN):$(PATH)
PYTHON ?= python3

.PHONY: index test install wordnet

index: wordnet
	$(BIN)/dvc repro

test: wordnet
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[blend,parse]' --group dev
	touch $@

wordnet: install
	@$(BIN)/python stages/wordnet.py || { \
		echo "Installing Debian's wordnet-base and wordnet-sense-index instead."; \
		sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$sudo apt-get update -qq && $$sudo apt-get install -y -qq wordnet-base wordnet-sense-index; }
