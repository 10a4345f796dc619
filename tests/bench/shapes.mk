# make bench-shapes   hexagons against squares

.PHONY: bench-shapes
bench-shapes:
	@$(NEEDS) install build test
	@$(MAKE) $(PARALLEL) $(BUILD)/bench/shapes
	@$(BUILD)/bench/shapes

$(BUILD)/bench/shapes: $(call objects,tests/bench/shapes.c) $(BUILD)/support.a $(BUILD)/common.a
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) $^ -o $@ $(call libraries,$(COMMON_PACKAGES) cmocka)
