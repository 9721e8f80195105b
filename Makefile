PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
HEAVY_VENV ?= $(VENV)/heavy
STUBS_OUT ?= .
HABITAT_PYTHON ?= $(abspath $(VENV))/habitat/python
HABITAT_RIG ?= ../shared/habitat-rig/setup.sh

.PHONY: gallery demo install test test-heavy lint promise fuzz stubs check-stubs benchmark benchmark-stack

demo: $(VENV)/.base
	$(BIN)/roomsight generate --houses 6 --items 300 --out out/demo

install: $(VENV)/.base

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --dist loadfile --ignore tests/stack --ignore tests/heavy

test-heavy: $(HEAVY_VENV)/.heavy
	test -e $(VENV)/vllm/.installed || tests/heavy/install_vllm.sh $(abspath $(VENV))/vllm
	test -e $(VENV)/consumers/.installed || \
		tests/heavy/install_consumers.sh $(abspath $(VENV))/consumers
	test -x $(HABITAT_PYTHON) -o ! -x $(HABITAT_RIG) || $(HABITAT_RIG) $(abspath $(VENV))/habitat
	ROOMSIGHT_HABITAT_PYTHON=$(HABITAT_PYTHON) ROOMSIGHT_TEST_VLLM=$(abspath $(VENV))/vllm \
		ROOMSIGHT_TEST_CONSUMERS=$(abspath $(VENV))/consumers \
		$(HEAVY_VENV)/bin/python -m pytest -q -rsP tests/heavy

lint: $(VENV)/.dev check-stubs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint
	$(BIN)/buf breaking --against tests/compatibility/released.binpb

# Adds today's RPCs, names and flags to those that must never break.
promise: lint
	$(BIN)/python -m tests.compatibility.surface
	$(BIN)/buf build --exclude-source-info -o tests/compatibility/released.binpb

fuzz: $(VENV)/.dev
	$(BIN)/python -m tests.fuzzing $(or $(ROUNDS),1000)

stubs: $(VENV)/.dev
	PATH="$(BIN):$$PATH" $(BIN)/python -m grpc_tools.protoc -I proto proto/roomsight/v1/*.proto \
		--python_out=$(STUBS_OUT) --grpc_python_out=$(STUBS_OUT) \
		--mypy_out=quiet:$(STUBS_OUT) --mypy_grpc_out=quiet:$(STUBS_OUT)

check-stubs: $(VENV)/.dev
	@fresh=$$(mktemp -d) && trap 'rm -r "$$fresh"' EXIT && $(MAKE) -s stubs STUBS_OUT="$$fresh" && \
		diff -r -x __init__.py -x __pycache__ roomsight/v1 "$$fresh/roomsight/v1" || \
		{ echo "The stubs are stale: run 'make stubs'." >&2; exit 1; }

benchmark: $(VENV)/.dev
	$(BIN)/python -m benchmarks.scale verify one
	$(BIN)/python -m benchmarks.render
	$(BIN)/python -m benchmarks.selection

gallery: $(VENV)/.base
	@fresh=$$(mktemp -d) && trap 'rm -r "$$fresh"' EXIT && \
		$(BIN)/roomsight generate --like all --houses 6 --items 400 --out "$$fresh" && \
		$(BIN)/python docs/gallery.py "$$fresh"

benchmark-stack: $(VENV)/.dev
	$(BIN)/python -m benchmarks.stack
	$(BIN)/python -m benchmarks.dispatch

-include infra/stack.mk

$(VENV)/pyvenv.cfg $(HEAVY_VENV)/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Roomsight needs Python 3.11 or later: try 'make PYTHON=python3.12'." >&2; exit 1; }
	$(PYTHON) -m venv $(@D)

$(VENV)/.base: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install -q -c constraints.txt -e '.[dev]'
	@touch $@ $(VENV)/.base

$(HEAVY_VENV)/.heavy: pyproject.toml constraints.txt | $(HEAVY_VENV)/pyvenv.cfg
	$(HEAVY_VENV)/bin/python -m pip install -q -c constraints.txt -e '.[heavy]' pytest
	@touch $@
