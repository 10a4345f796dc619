# make bench-worst   the requests that take most time, and all of them at once under --memory

.PHONY: bench-worst
bench-worst: $(BUILD)/mazecast-server
	@$(NEEDS) install node
	@MAZECAST_BUILD=$(BUILD) node tests/bench/worst.js time
	@MAZECAST_BUILD=$(BUILD) node tests/bench/worst.js memory
