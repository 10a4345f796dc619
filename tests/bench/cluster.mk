# make bench-cluster   up to 16 servers on one PostgreSQL

.PHONY: bench-cluster
bench-cluster: $(BUILD)/mazecast-server $(BUILD)/bench/fanout_load
	@$(NEEDS) install test node
	@MAZECAST_BUILD=$(BUILD) node tests/bench/cluster.js
