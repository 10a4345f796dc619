# make test-builds   the pinned mazes and routes under gcc and clang, optimised and not

PINNED_BUILDS := $(addprefix pinned-,gcc-O0 gcc-O2 clang-O0 clang-O2)
PINNED_SOURCES = $(call sources,$(addprefix common/,base shapes maze generators solvers)) \
                 common/events/sink.c tests/unit/test_pinned.c

.PHONY: test-builds $(PINNED_BUILDS)
test-builds:
	@$(NEEDS) install build test clang
	@$(MAKE) $(PARALLEL) --output-sync $(PINNED_BUILDS)

$(PINNED_BUILDS): pinned-%:
	@echo "  TEST  $@"
	@mkdir -p $(BUILD)/tests
	@$(subst -, -,$*) $(SOURCE_FLAGS) $(PINNED_SOURCES) -o $(BUILD)/tests/$@ \
	    $(call libraries,jansson libcrypto cmocka)
	@$(BUILD)/tests/$@
