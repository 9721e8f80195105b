LAUNCH := $(PYTHON) -m infra.launch

.PHONY: up down test-stack

up:
	$(LAUNCH) up $(if $(WORKERS),--scale sim-worker=$(WORKERS))

down:
	$(LAUNCH) down --remove-orphans

test-stack: $(VENV)/.dev
	$(if $(CI),ROOMSIGHT_LOCAL_BASES=1) $(BIN)/pytest -q --durations 5 tests/stack
