.PHONY: bench-mouse
bench-mouse:
	@$(NEEDS) install build test node
	@$(MAKE) $(PARALLEL) all $(BUILD)/bench/mouse
	@MAZECAST_BUILD=$(BUILD) node tests/bench/mouse.js

$(BUILD)/bench/mouse: $(call objects,tests/bench/mouse.c)
	@mkdir -p $(@D)
	@$(LINK) $^ -o $@
