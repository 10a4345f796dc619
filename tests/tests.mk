UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/test_*.c))

$(BUILD)/support.a: $(call objects,$(wildcard tests/support/*.c))

$(BUILD)/tests/test_%: $(BUILD)/obj/tests/unit/test_%.o $(BUILD)/support.a $(BUILD)/server.a $(BUILD)/common.a
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) $^ -o $@ $(call libraries,$(SERVER_PACKAGES) cmocka)

E2E_TESTS := $(wildcard tests/e2e/*.test.js)
PAGE_TESTS := $(wildcard tests/page/*.test.js)
BROWSER_TESTS := $(wildcard tests/browser/*.test.js)
# The slowest kinds start first.
TESTS ?= $(BROWSER_TESTS) $(E2E_TESTS) $(PAGE_TESTS) $(UNIT_TESTS)

# Tests whose names hold one of these words.
CONCURRENT := store lru workers hub hall database stream cluster lifecycle limits
concurrent = $(foreach test,$(1),$(if $(strip $(foreach area,$(CONCURRENT),$(findstring $(area),$(notdir $(test))))),$(test)))

.PHONY: test test-programs test-sanitizers test-threads
test:
	@$(NEEDS) install build fonts test node $(if $(filter tests/browser/%,$(TESTS)),browser)
	@$(MAKE) $(PARALLEL) test-programs
	@MAZECAST_BUILD=$(BUILD) JOBS=$(JOBS) node tests/support/run.js $(TESTS)

test-programs: all $(filter-out %.js,$(TESTS))

# An instrumented library cannot be linked into a plain program, which the install test does.
test-sanitizers:
	@$(MAKE) test BUILD=build-asan SANITIZE=address,undefined CFLAGS='-O1 -g' \
	    TESTS='$(filter-out %/install.test.js,$(E2E_TESTS)) $$(UNIT_TESTS)'

test-threads:
	@$(MAKE) test BUILD=build-tsan SANITIZE=thread CFLAGS='-O1 -g' \
	    TESTS='$$(call concurrent,$$(E2E_TESTS) $$(UNIT_TESTS))'
