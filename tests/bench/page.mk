.PHONY: bench-page
bench-page:
	@$(NEEDS) install build node browser
	@$(MAKE) $(PARALLEL) all
	@MAZECAST_BUILD=$(BUILD) node tests/bench/page.js
