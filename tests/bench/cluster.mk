# make bench-cluster   up to 16 servers and 100,000 viewers on one PostgreSQL

.PHONY: bench-cluster
bench-cluster: $(BUILD)/mazecast-server $(BUILD)/bench/fanout_load
	@$(NEEDS) install test node
	@MAZECAST_BUILD=$(BUILD) node tests/bench/cluster.js
