SERVER_SOURCES := $(filter-out server/main.c,$(call sources,server))

all: $(BUILD)/mazecast-server

$(BUILD)/server.a: $(call objects,$(SERVER_SOURCES))

$(BUILD)/mazecast-server: $(call objects,server/main.c) $(BUILD)/server.a $(BUILD)/common.a
	@echo "  LINK  $@"
	@$(LINK) -pie $^ -o $@ $(call libraries,$(SERVER_PACKAGES))
