# make            build the server, the command and the library (installs nothing)
# make run        start the server (ARGS='--port 9000'), first installing what the build lacks
# make test       run the tests, first installing what they lack
# make lint       check formatting, lint and types
# make install    install under PREFIX (/usr/local) and DESTDIR
# docs/development.md has the rest.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)

MAKEFLAGS += --no-print-directory
NEEDS = CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' .make/needs.sh
export PATH := $(CURDIR)/tests/.tools/bin:$(PATH)
# A target that installs packages builds in a second make, which asks pkg-config afresh.
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

COMMON_PACKAGES := jansson libcrypto libpng yaml-0.1 zlib cairo
SERVER_PACKAGES := $(COMMON_PACKAGES) pangocairo libmicrohttpd libwebsockets sqlite3 libpq libqrencode
libraries = $(shell $(PKG_CONFIG) --libs $(1)) -lm -pthread

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla
ifdef SANITIZE
CHECKS := -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer
else
CHECKS := -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -fstack-protector-strong -fstack-clash-protection
endif
PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(SERVER_PACKAGES) 2>/dev/null))
# No fused multiply-add: a recipe must give the same maze on every processor.
SOURCE_FLAGS = -std=c11 -D_GNU_SOURCE -I. -Iclient/include $(PACKAGE_CFLAGS) -ffp-contract=off $(WARNINGS) $(CPPFLAGS)
COMPILE = $(CC) $(SOURCE_FLAGS) $(CHECKS) -fPIC -fvisibility=hidden -pthread -MMD -MP $(CFLAGS)
LINK = $(CC) $(CHECKS) $(CFLAGS) -Wl,-z,relro,-z,now,-z,noexecstack,--as-needed $(LDFLAGS)

sources = $(sort $(shell find $(1) -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

.PHONY: all can-build setup run clean
.SECONDARY:
.DELETE_ON_ERROR:
all:

can-build:
	@$(NEEDS) check build

setup:
	@$(NEEDS) install build fonts

run: setup
	@$(MAKE) $(PARALLEL) all
	@exec $(BUILD)/mazecast-server $(ARGS)

$(BUILD)/obj/%.o: %.c | can-build
	@mkdir -p $(@D)
	@echo "  CC    $<"
	@$(COMPILE) -c $< -o $@

# gcc -O2 leaves these loops scalar unless asked.
$(BUILD)/obj/common/maze/exits.o: COMPILE += -ftree-vectorize

$(BUILD)/%.a:
	@echo "  AR    $@"
	@rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/common.a: $(call objects,$(call sources,common))

include $(wildcard server/*.mk client/*.mk tests/*.mk tests/*/*.mk docker/*.mk .make/*.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

clean:
	rm -rf build build-*
