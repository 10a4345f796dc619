# make soak   churn on loopback; fails on a gap, or on memory or descriptors that grow
#   SOAK_SECONDS=n   how long

SOAK_SECONDS ?= 600

.PHONY: soak
soak: $(BUILD)/mazecast-server
	@$(NEEDS) install node
	@MAZECAST_BUILD=$(BUILD) node tests/soak/soak.js $(SOAK_SECONDS)
