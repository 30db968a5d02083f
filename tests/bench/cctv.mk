# Holds /cctv against HiGHS, which must be on PATH. PLANS=50 checks fewer plans.

.PHONY: check-cctv
check-cctv: $(BUILD)/gridsolve
	$(RUN_PYTHON) tests/bench/check_cctv.py $(PLANS)
