BIN := $(CURDIR)/.venv/bin
# DVC's stages call `python`, which must be this environment's.
export PATH := $(BIN):$(PATH)
PYTHON ?= python3

.PHONY: index test test-wheel install wordnet

index: wordnet
	$(BIN)/dvc repro

test: wordnet .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

# Installs a built wheel outside the checkout, without DVC, and has it build an index and answer.
test-wheel: wordnet
	scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && cd "$$scratch" \
	&& $(BIN)/python -m pip wheel --quiet --no-deps "$(CURDIR)" && rm -rf "$(CURDIR)/build" \
	&& $(BIN)/python -m venv --without-pip env \
	&& $(BIN)/python -m pip --python env install --quiet --no-compile --constraint "$(CURDIR)/constraints.txt" wordwalk-*.whl \
	&& printf 'furnace\nstove\n' > words.txt \
	&& env/bin/wordwalk build --model relatedness --vocabulary words.txt --warehouse index \
	&& env/bin/wordwalk explain furnace stove --warehouse index | grep 'relatedness(furnace, stove) = 0.' \
	&& env/bin/wordwalk evaluate --measure wup --warehouse index | grep rg65

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable . --group pipeline
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[blend,parse]' --group dev
	touch $@

wordnet: install
	@$(BIN)/python stages/wordnet.py || { \
		echo "Installing Debian's wordnet-base and wordnet-sense-index instead."; \
		sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$sudo apt-get update -qq && $$sudo apt-get install -y -qq wordnet-base wordnet-sense-index; }
