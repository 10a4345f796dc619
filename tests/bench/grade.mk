# make bench-grade   the zoo of planted bugs under 100 seeds, and the time to grade a class.

.PHONY: bench-grade
bench-grade:
	@$(NEEDS) install build test node
	@$(MAKE) $(PARALLEL) all $(BUILD)/bench/zoo
	@MAZECAST_BUILD=$(BUILD) node tests/bench/grade.js
	@$(BUILD)/bench/zoo 100

$(BUILD)/bench/zoo: $(BUILD)/obj/tests/bench/zoo.o $(BUILD)/support.a $(BUILD)/common.a
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) $^ -o $@ $(call libraries,$(COMMON_PACKAGES))
