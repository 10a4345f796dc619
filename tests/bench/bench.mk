# make bench   every benchmark, one after another; or one of the bench-* targets.
#   FLOOR_SOURCE=FILE   a C program to time the generators against; see docs/performance.md

# Each other file here is one more benchmark, of the same name.
PARTS := $(filter-out bench,$(basename $(notdir $(wildcard tests/bench/*.mk))))
BENCHES := bench-engine bench-rest bench-check bench-frames $(PARTS:%=bench-%)

.PHONY: bench $(BENCHES)
bench:
	@for part in $(BENCHES); do $(MAKE) $$part || exit; done

bench-engine:
	@$(NEEDS) install build test bench
	@$(MAKE) $(PARALLEL) $(BUILD)/bench/engine $(if $(FLOOR_SOURCE),$(BUILD)/bench/floor)
	@$(BUILD)/bench/engine search
	@$(BUILD)/bench/engine generators $(BUILD)/bench/floor
	@$(BUILD)/bench/engine scaling
	@$(BUILD)/bench/engine encoding

bench-rest bench-check bench-frames:
	@$(NEEDS) install build test node bench browser
	@$(MAKE) $(PARALLEL) all
	@MAZECAST_BUILD=$(BUILD) node tests/bench/$(@:bench-%=%).js

$(BUILD)/bench/boost_peer.o: tests/bench/boost_peer.cpp tests/bench/boost_peer.h
	@mkdir -p $(@D)
	@echo "  CXX   $<"
	@$(CXX) -std=c++17 -O2 -DNDEBUG -I. -c $< -o $@

$(BUILD)/bench/engine: $(call objects,$(wildcard tests/bench/engine*.c)) $(BUILD)/bench/boost_peer.o \
                       $(BUILD)/support.a $(BUILD)/common.a
	@echo "  LINK  $@"
	@$(LINK) $^ -o $@ $(call libraries,$(COMMON_PACKAGES) cmocka) -lstdc++ \
	    -Wl,--wrap=malloc,--wrap=realloc,--wrap=calloc,--wrap=free

$(BUILD)/bench/floor: $(FLOOR_SOURCE)
	@mkdir -p $(@D)
	@$(CC) -O2 $< -o $@
