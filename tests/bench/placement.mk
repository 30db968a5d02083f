# Holds the placement routes against HiGHS, which must be on PATH. FLOORS=50 checks fewer floors.

.PHONY: check-placement
check-placement: $(BUILD)/gridsolve
	$(RUN_PYTHON) tests/bench/check_placement.py $(FLOORS)
