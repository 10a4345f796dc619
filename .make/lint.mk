# FILES narrows lint-c or lint-js to some files.
# ANALYZER_NODES is how far clang's analyzer explores each function; this is clang's own default.
ANALYZER_NODES ?= 225000
NODE_BIN := tests/node_modules/.bin
C_FILES = $(sort $(shell find common server client tests -name node_modules -prune -o -name '.?*' -prune \
                              -o -name '*.[ch]' -print))
LINTED_C = $(filter %.c %.h,$(or $(FILES),$(C_FILES)))

.PHONY: lint lint-layers lint-c lint-js format
lint:
	@$(NEEDS) install build test node lint
	@$(MAKE) --keep-going lint-layers lint-js lint-c

lint-layers:
	@echo "  LINT  layers"
	@.make/layers.sh

# The grep drops clang-tidy's count of what it ignored in system headers.
lint-c: SHELL := bash
lint-c: | can-build
	@echo "  LINT  clang-format, clang-tidy"
	@set -o pipefail; clang-format --dry-run --Werror $(LINTED_C); formatted=$$?; \
	echo $(filter %.c,$(LINTED_C)) | xargs -r -n 1 | \
	    xargs -r -P $(JOBS) -I {} clang-tidy --quiet {} -- $(SOURCE_FLAGS) -Werror \
	        -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES) 2>&1 | \
	    { grep -Ev '^[0-9]+ warnings? generated' || true; } && exit $$formatted

lint-js:
	@echo "  LINT  eslint, tsc"
	@$(NODE_BIN)/eslint --config tests/eslint.config.js --max-warnings 0 $(or $(filter %.js,$(FILES)),.); \
	linted=$$?; $(NODE_BIN)/tsc --project tests/tsconfig.json && exit $$linted

format:
	@clang-format -i $(LINTED_C)
