# make bench-hall   1,000 players answer a round at once, and then walk

.PHONY: bench-hall
bench-hall: $(BUILD)/mazecast-server
	@$(NEEDS) install test node
	@MAZECAST_BUILD=$(BUILD) node tests/bench/hall.js
