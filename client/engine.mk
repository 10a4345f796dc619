# libmazecast-engine: client/engine, and whatever that needs of common/.

ENGINE_SONAME := libmazecast-engine.so.1

.PHONY: engine install-engine uninstall-engine
all: engine
engine: $(BUILD)/libmazecast-engine.a $(BUILD)/libmazecast-engine.so $(BUILD)/examples/engine

# One object whose inner symbols are local, so that none can clash with a game's own.
$(BUILD)/obj/libmazecast-engine.o: $(call objects,$(call sources,client/engine)) $(BUILD)/common.a
	@$(CC) -r -nostdlib $(if $(findstring -flto,$(CFLAGS)),-flinker-output=nolto-rel) $^ -o $@
	@$(OBJCOPY) --localize-hidden $@
$(BUILD)/libmazecast-engine.a: $(BUILD)/obj/libmazecast-engine.o

$(BUILD)/$(ENGINE_SONAME): $(BUILD)/obj/libmazecast-engine.o
	@echo "  LINK  $@"
	@$(LINK) -shared -Wl,-soname,$(ENGINE_SONAME) $^ -o $@ $(call libraries,jansson)
$(BUILD)/libmazecast-engine.so: $(BUILD)/$(ENGINE_SONAME)
	@ln -sf $(ENGINE_SONAME) $@

$(BUILD)/examples/engine: $(call objects,client/examples/engine.c) $(BUILD)/libmazecast-engine.a
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) -pie $^ -o $@ $(call libraries,jansson)

$(BUILD)/tests/test_engine_library: $(call objects,tests/unit/test_engine_library.c) $(BUILD)/libmazecast-engine.a
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@$(LINK) $^ -o $@ $(call libraries,jansson cmocka) -Wl,--wrap=malloc,--wrap=realloc,--wrap=calloc

install: install-engine
install-engine: $(BUILD)/libmazecast-engine.a $(BUILD)/$(ENGINE_SONAME)
	install -D -m 644 client/examples/engine.c "$(DESTDIR)$(PREFIX)/share/doc/mazecast/examples/engine.c"
	install -D -m 644 client/include/mazecast-engine.h "$(DESTDIR)$(PREFIX)/include/mazecast-engine.h"
	install -D -m 644 $(BUILD)/libmazecast-engine.a "$(DESTDIR)$(LIBDIR)/libmazecast-engine.a"
	install -D -m 755 $(BUILD)/$(ENGINE_SONAME) "$(DESTDIR)$(LIBDIR)/libmazecast-engine.so.$(VERSION)"
	ln -sf libmazecast-engine.so.$(VERSION) "$(DESTDIR)$(LIBDIR)/$(ENGINE_SONAME)"
	ln -sf $(ENGINE_SONAME) "$(DESTDIR)$(LIBDIR)/libmazecast-engine.so"
	sed 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|' client/mazecast-engine.pc.in | \
	    install -D -m 644 /dev/stdin "$(DESTDIR)$(LIBDIR)/pkgconfig/mazecast-engine.pc"
	@if [ -z "$(DESTDIR)" ] && [ "$(PREFIX)" = /usr/local ] && [ "$$(id -u)" = 0 ]; then ldconfig; fi

uninstall: uninstall-engine
uninstall-engine:
	rm -f "$(DESTDIR)$(PREFIX)/share/doc/mazecast/examples/engine.c" \
	    "$(DESTDIR)$(PREFIX)/include/mazecast-engine.h" "$(DESTDIR)$(LIBDIR)/pkgconfig/mazecast-engine.pc" \
	    $(foreach end,a so so.1 so.$(VERSION),"$(DESTDIR)$(LIBDIR)/libmazecast-engine.$(end)")
