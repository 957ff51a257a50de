PYTHON ?= python3
IN_VENV = . .venv/bin/activate &&

.PHONY: setup workspace run test lint docs network

setup:
	@$(PYTHON) tools/setup_env.py

# In a colcon workspace: install the libraries, and leave the two packages to `colcon build`.
workspace:
	@$(PYTHON) tools/setup_env.py --workspace

# More options go in ARGS: make run ARGS="--gui --seed 2"
run: setup
	@$(IN_VENV) if [ -e .venv/without-ros ]; then \
	    echo "Running embedded, because $$(cat .venv/without-ros)"; \
	    exec v2x run manhattan $(ARGS); \
	else exec v2x run manhattan --ros $(ARGS); fi

test: setup
	$(IN_VENV) pytest -n 2 --dist worksteal $(ARGS)

lint: setup
	$(IN_VENV) ruff check . && ruff format --check . && mypy

# Rewrite the Settings section, which ends docs/scenarios.md, from the settings' docstrings.
docs: setup
	$(IN_VENV) settings=$$(v2x settings --markdown) && \
	    sed -i '/^## Settings$$/,$$d' docs/scenarios.md && \
	    printf '%s\n' "$$settings" >> docs/scenarios.md

network: setup
	$(IN_VENV) for config in sumo_scenarios/*/*.netccfg; do netconvert -c $$config; done
