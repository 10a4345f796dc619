LIBDIR ?= $(PREFIX)/lib
OBJCOPY ?= objcopy

LIBRARY_PACKAGES := jansson libwebsockets openssl zlib
COMMAND_PACKAGES := $(COMMON_PACKAGES) $(LIBRARY_PACKAGES) libcurl pangocairo
# Changes only if a program built against an older release would break.
SONAME := libmazecast.so.1

# Of common/, only files that never abort or print may go into the library.
LIBRARY_OBJECTS := $(call objects,$(call sources,client/library common/shapes) common/base/problem.c \
                                  common/events/event.c common/events/state.c)

.PHONY: client install-client uninstall-client
all: client
client: $(BUILD)/mazecast $(BUILD)/libmazecast.a $(BUILD)/libmazecast.so $(BUILD)/examples/follow

# With its inner symbols, for unit tests and fuzzing.
$(BUILD)/client.a: $(LIBRARY_OBJECTS)

# One object whose inner symbols are local, so that none can clash with a program's own.
$(BUILD)/obj/libmazecast.o: $(LIBRARY_OBJECTS)
	@$(CC) -r -nostdlib $^ -o $@
	@$(OBJCOPY) --localize-hidden $@
$(LIBRARY_OBJECTS): COMPILE += -fno-lto
$(BUILD)/libmazecast.a: $(BUILD)/obj/libmazecast.o

$(BUILD)/$(SONAME): $(LIBRARY_OBJECTS)
	@echo "  LINK  $@"
	@$(LINK) -shared -Wl,-soname,$(SONAME) $^ -o $@ $(call libraries,$(LIBRARY_PACKAGES))
$(BUILD)/libmazecast.so: $(BUILD)/$(SONAME)
	@ln -sf $(SONAME) $@

$(BUILD)/mazecast: $(call objects,$(call sources,client/command)) $(BUILD)/libmazecast.a $(BUILD)/common.a
	@echo "  LINK  $@"
	@$(LINK) -pie $^ -o $@ $(call libraries,$(COMMAND_PACKAGES))

$(BUILD)/examples/%: $(BUILD)/obj/client/examples/%.o $(BUILD)/libmazecast.a
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) -pie $^ -o $@ $(call libraries,$(LIBRARY_PACKAGES))

CLIENT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/test_client*.c))
$(CLIENT_TESTS): $(BUILD)/tests/%: $(BUILD)/obj/tests/unit/%.o $(BUILD)/client.a $(BUILD)/common.a
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) $^ -o $@ $(call libraries,$(COMMON_PACKAGES) $(LIBRARY_PACKAGES) cmocka)

$(BUILD)/tests/test_program: $(call objects,tests/unit/test_program.c \
        $(addprefix client/command/,program.c keeper.c parallel.c terminal.c)) $(BUILD)/common.a
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) $^ -o $@ $(call libraries,$(COMMON_PACKAGES) cmocka)

test-programs: $(BUILD)/tests/client_probe
$(BUILD)/tests/client_probe: $(call objects,tests/e2e/client_probe.c) $(BUILD)/libmazecast.a
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) $^ -o $@ $(call libraries,$(LIBRARY_PACKAGES))

install-client: $(BUILD)/mazecast $(BUILD)/libmazecast.a $(BUILD)/$(SONAME)
	install -D -m 755 $(BUILD)/mazecast "$(DESTDIR)$(PREFIX)/bin/mazecast"
	install -D -m 644 client/mazecast.1 "$(DESTDIR)$(PREFIX)/share/man/man1/mazecast.1"
	install -D -m 644 client/examples/follow.c "$(DESTDIR)$(PREFIX)/share/doc/mazecast/examples/follow.c"
	install -D -m 644 client/include/mazecast.h "$(DESTDIR)$(PREFIX)/include/mazecast.h"
	install -D -m 644 $(BUILD)/libmazecast.a "$(DESTDIR)$(LIBDIR)/libmazecast.a"
	install -D -m 755 $(BUILD)/$(SONAME) "$(DESTDIR)$(LIBDIR)/libmazecast.so.$(VERSION)"
	ln -sf libmazecast.so.$(VERSION) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libmazecast.so"
	sed 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|' client/mazecast.pc.in | \
	    install -D -m 644 /dev/stdin "$(DESTDIR)$(LIBDIR)/pkgconfig/mazecast.pc"
	@if [ -z "$(DESTDIR)" ] && [ "$(PREFIX)" = /usr/local ] && [ "$$(id -u)" = 0 ]; then ldconfig; fi

uninstall-client:
	rm -f "$(DESTDIR)$(PREFIX)/bin/mazecast" "$(DESTDIR)$(PREFIX)/share/man/man1/mazecast.1" \
	    "$(DESTDIR)$(PREFIX)/share/doc/mazecast/examples/follow.c" \
	    "$(DESTDIR)$(PREFIX)/include/mazecast.h" "$(DESTDIR)$(LIBDIR)/pkgconfig/mazecast.pc" \
	    $(foreach name,libmazecast.a libmazecast.so $(SONAME) libmazecast.so.$(VERSION),"$(DESTDIR)$(LIBDIR)/$(name)")
