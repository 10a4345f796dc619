# The page's main paths in Firefox and WebKit. WebKit needs a display.
.PHONY: test-browsers
test-browsers:
	@$(NEEDS) install build node others
	@$(MAKE) $(PARALLEL) all
	@MAZECAST_BUILD=$(BUILD) xvfb-run -a -s '-screen 0 1600x1200x24' \
	    node --test --test-reporter=spec tests/browser/other-browsers.js
