bench: $(BUILD)/bench/toggle_kernels

$(BUILD)/bench/toggle_kernels: $(BUILD)/obj/tests/bench/toggle_kernels.o $(SOLVER_OBJECTS)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ -lm
