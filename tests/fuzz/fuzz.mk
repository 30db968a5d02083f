# Runs each libFuzzer target for FUZZ_SECONDS under ASan and UBSan; ONLY=json runs just that one.
# What they learn stays in build/fuzz/ for the next run, and so does any body that fails.

FUZZ_SECONDS ?= 600
FUZZ_SOURCES := $(wildcard api/read/*.c api/options/*.c tests/unit/api/read_*.c) api/buffer.c \
	api/error.c api/warnings.c solvers/core/heap.c
FUZZ_TARGETS := $(patsubst tests/%.c,build/%,$(wildcard tests/fuzz/fuzz_$(or $(ONLY),*).c))

.PHONY: fuzz
fuzz:
	@$(PACKAGES) install $(BUILD_PACKAGES) clang libclang-rt-dev
	@$(MAKE) --no-print-directory $(FUZZ_TARGETS)
	@set -e; for target in $(FUZZ_TARGETS); do \
		mkdir -p $$target.corpus; \
		$$target -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=5 -verbosity=0 -print_funcs=0 \
			-print_final_stats=1 -dict=tests/fuzz/words.dict -artifact_prefix=$$target. \
			$$target.corpus tests/http/samples; \
	done

build/fuzz/%: tests/fuzz/%.c $(FUZZ_SOURCES) $(wildcard api/read/*.h tests/fuzz/*.h)
	@echo "CC $<"
	@mkdir -p $(@D)
	@clang $(SOURCE_FLAGS) -g $(SANITIZE_address) -fsanitize=fuzzer -o $@ $< $(FUZZ_SOURCES) \
		$(call link_with,jansson)
