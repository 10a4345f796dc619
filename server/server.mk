SERVER_SOURCES := $(filter-out server/main.c,$(call sources,server))
ASSET_TYPES := html css js json svg png ico webmanifest
ASSETS := $(sort $(filter $(addprefix %.,$(ASSET_TYPES)),$(shell find static -type f))) server/http/openapi.json

all: $(BUILD)/mazecast-server

# The directories are listed so that removing a file rebuilds the table.
$(BUILD)/asset_table.c: server/bundle.sh server/embed.sh $(ASSETS) $(shell find static -type d) | can-build
	@echo "  EMBED static"
	@sh server/bundle.sh $(BUILD)/assets
	@cp --parents $(ASSETS) $(BUILD)/assets
	@sh server/embed.sh $(BUILD)/assets >$@

$(BUILD)/obj/asset_table.o: $(BUILD)/asset_table.c
	@mkdir -p $(@D)
	@$(COMPILE) -c $< -o $@

$(BUILD)/server.a: $(call objects,$(SERVER_SOURCES)) $(BUILD)/obj/asset_table.o

$(BUILD)/mazecast-server: $(call objects,server/main.c) $(BUILD)/server.a $(BUILD)/common.a
	@echo "  LINK  $@"
	@$(LINK) -pie $^ -o $@ $(call libraries,$(SERVER_PACKAGES))
