# The linters see all code, and the type checkers all but the test cases.

C_FILES = $(shell find solvers api server tests \( -name '*.[ch]' -o -name '*.inc' \) \
	-not -path '*/node_modules/*')
PYTHON_FILES = $(shell find tests -name '*.py' -not -path '*/node_modules/*')
PYTHON_SOURCES = $(wildcard tests/support/*.py tests/bench/*.py)
SHELL_FILES = .ci/run $(shell find server tests -name '*.sh' -not -path '*/node_modules/*')
LINT_PACKAGES := clang-format clang-tidy black flake8 mypy python3-typeshed shellcheck
# At its default of 225000 steps a function, the analyzer alone would take most of CI's time.
ANALYZER_DEPTH ?= -Xclang -analyzer-config -Xclang max-nodes=40000

.PHONY: lint lint-c lint-python lint-shell format
lint:
	@$(PACKAGES) install $(TEST_PACKAGES) $(LINT_PACKAGES)
	@$(MAKE) --no-print-directory lint-c lint-python lint-shell lint-js

lint-c: $(patsubst %,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))
	@clang-format --dry-run --Werror $(C_FILES)

$(BUILD)/tidy/%.ok: % .clang-tidy $(filter-out %.c,$(C_FILES))
	@echo "TIDY $<"
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(SOURCE_FLAGS) $(WARNINGS) -fno-caret-diagnostics $(ANALYZER_DEPTH)
	@touch $@

lint-python:
	@$(PYTHON) -m black --quiet --check --diff --line-length 100 $(PYTHON_FILES)
	@$(PYTHON) -m flake8 $(PYTHON_FILES)
	@$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_SOURCES)

lint-shell:
	@shellcheck $(SHELL_FILES)

format: format-js
	@clang-format -i $(C_FILES)
	@$(PYTHON) -m black --quiet --line-length 100 $(PYTHON_FILES)
