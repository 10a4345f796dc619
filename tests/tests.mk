UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/test_*.c))

$(BUILD)/support.a: $(call objects,$(wildcard tests/support/*.c))

$(BUILD)/tests/test_%: $(BUILD)/obj/tests/unit/test_%.o $(BUILD)/support.a $(BUILD)/server.a $(BUILD)/common.a
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) $^ -o $@ $(call libraries,$(SERVER_PACKAGES) cmocka)
