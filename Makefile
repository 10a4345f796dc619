# make            build the server, the command and the library (installs nothing)
# make run        start the server
# make test       run the tests
# make lint       check formatting, lint and types
# BUILD=build-asan SANITIZE=address,undefined builds a checked variant beside the plain one.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

COMMON_PACKAGES := jansson libcrypto libpng
SERVER_PACKAGES := $(COMMON_PACKAGES) libmicrohttpd libwebsockets sqlite3 libpq libqrencode
libraries = $(shell $(PKG_CONFIG) --libs $(1)) -lm -pthread

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla
ifdef SANITIZE
CHECKS := -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer
else
CHECKS := -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -fstack-protector-strong -fstack-clash-protection
endif
PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --silence-errors --cflags $(SERVER_PACKAGES)))
# No fused multiply-add: a recipe must give the same maze on every processor.
SOURCE_FLAGS = -std=c11 -D_GNU_SOURCE -I. -Iclient/include $(PACKAGE_CFLAGS) -ffp-contract=off $(WARNINGS) $(CPPFLAGS)
COMPILE = $(CC) $(SOURCE_FLAGS) $(CHECKS) -fPIC -fvisibility=hidden -pthread -MMD -MP $(CFLAGS)
LINK = $(CC) $(CHECKS) $(CFLAGS) -Wl,-z,relro,-z,now,-z,noexecstack,--as-needed $(LDFLAGS)

sources = $(sort $(shell find $(1) -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

.PHONY: all clean
.SECONDARY:
.DELETE_ON_ERROR:
all:

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "  CC    $<"
	@$(COMPILE) -c $< -o $@

$(BUILD)/%.a:
	@echo "  AR    $@"
	@rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/common.a: $(call objects,$(call sources,common))

include $(wildcard server/*.mk client/*.mk tests/*.mk tests/*/*.mk docker/*.mk .make/*.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

clean:
	rm -rf build build-*
