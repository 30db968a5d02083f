# Holds /cctv against HiGHS, which must be on PATH, on PLANS plans for up to HIGHS_SECONDS each.

.PHONY: check-cctv
check-cctv: $(BUILD)/gridsolve
	$(RUN_PYTHON) tests/bench/check_cctv.py $(or $(PLANS),300) $(or $(HIGHS_SECONDS),20)
