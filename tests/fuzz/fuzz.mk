# make fuzz   run every tests/fuzz/fuzz_NAME.c under libFuzzer, ASan and UBSan
#   FUZZ_SECONDS=n    time for each target
#   FUZZ_TARGETS=...  only these NAMEs
# Seeds are in tests/fuzz/seeds/NAME, and an optional dictionary in tests/fuzz/NAME.dict.
# An input that fails is left in FUZZ_BUILD/findings; pass it to FUZZ_BUILD/fuzz/fuzz_NAME to repeat.

FUZZ_SECONDS ?= 5
FUZZ_TARGETS ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_BUILD ?= build-fuzz
FUZZ_CC ?= clang

.PHONY: fuzz fuzz-programs
fuzz:
	@$(MAKE) --no-print-directory fuzz-programs BUILD=$(FUZZ_BUILD) CC=$(FUZZ_CC) \
		SANITIZE=address,undefined CFLAGS='-O1 -g -fsanitize=fuzzer-no-link'
	@echo $(FUZZ_TARGETS) | xargs -n 1 -P $(JOBS) tests/fuzz/run $(FUZZ_BUILD) $(FUZZ_SECONDS)

fuzz-programs: $(FUZZ_TARGETS:%=$(BUILD)/fuzz/fuzz_%)

$(BUILD)/fuzz/fuzz_%: $(BUILD)/obj/tests/fuzz/fuzz_%.o $(BUILD)/client.a $(BUILD)/server.a $(BUILD)/common.a
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) -fsanitize=fuzzer $^ -o $@ $(call libraries,$(SERVER_PACKAGES) $(LIBRARY_PACKAGES))
