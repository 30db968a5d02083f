TEST_PACKAGES := $(BUILD_PACKAGES) libcmocka-dev python3-pytest python3-yaml python3-jsonschema curl
RUN_PYTHON = BUILD=$(BUILD) SANITIZE=$(SANITIZE) PYTHONPATH=tests $(PYTHON)

.PHONY: test test-http
test:
	@$(PACKAGES) install $(TEST_PACKAGES)
	@$(MAKE) --no-print-directory -j$$(nproc) all $(UNIT_TESTS)
	@$(MAKE) --no-print-directory -j1 test-unit test-http

# ONLY=cors runs just the tests with that in their name.
test-http: $(BUILD)/gridsolve
	$(RUN_PYTHON) -m pytest -q tests/http $(if $(ONLY),-k '$(ONLY)')
