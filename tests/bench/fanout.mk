# make bench-fanout   delivery to many viewers, beside Node's ws and nginx with nchan
#   FANOUT='peers crowd runs'   only these parts
#   PLAIN=1                     viewers that ask for no compression

.PHONY: bench-fanout
bench-fanout: $(BUILD)/mazecast-server $(BUILD)/bench/fanout_load
	@$(NEEDS) install node bench
	@MAZECAST_BUILD=$(BUILD) node tests/bench/fanout.js $(FANOUT)

$(BUILD)/bench/fanout_load: $(BUILD)/obj/tests/bench/fanout_load.o
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) $^ -o $@ $(call libraries,zlib)
