VERSION := $(shell sed -n 's/^.define PRODUCT_VERSION "\(.*\)"/\1/p' common/base/version.h)
DIST := mazecast-$(VERSION)
DIST_FILES := Makefile README.md client common docker docs server static tests \
              .ci .make .clang-format .clang-tidy .dockerignore .gitignore

.PHONY: install install-server install-client uninstall dist deb test-deb
install: install-server install-client

install-server: $(BUILD)/mazecast-server
	install -D -m 755 $< "$(DESTDIR)$(PREFIX)/bin/mazecast-server"

uninstall: uninstall-client
	rm -f "$(DESTDIR)$(PREFIX)/bin/mazecast-server"

# Needs no git, so that an unpacked tarball can make one too.
dist:
	@mkdir -p $(BUILD)
	@tar --create --gzip --file $(BUILD)/$(DIST).tar.gz --transform 's,^,$(DIST)/,S' --sort=name \
	    --owner=0 --group=0 --numeric-owner --exclude=node_modules --exclude=.tools \
	    --exclude=.env --exclude=certificates $(wildcard $(DIST_FILES))
	@echo $(BUILD)/$(DIST).tar.gz

deb:
	@$(NEEDS) install build deb
	@rm -rf $(BUILD)/deb
	@$(MAKE) $(PARALLEL) install DESTDIR=$(abspath $(BUILD))/deb/debian/mazecast PREFIX=/usr \
	    LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH)
	@.make/deb/pack.sh $(BUILD) $(VERSION)

test-deb: deb
	@$(NEEDS) install chroot
	@.make/deb/test.sh $(BUILD)/mazecast_$(VERSION)_$$(dpkg --print-architecture).deb
