# make test-corpus   solve every row of every scenario file in CORPUS, not just a sample

.PHONY: test-corpus
test-corpus:
	$(if $(CORPUS),,$(error Set CORPUS to the folder of public files; see docs/development.md))
	@$(NEEDS) install build test
	@$(MAKE) $(PARALLEL) $(BUILD)/tests/test_corpus
	@$(BUILD)/tests/test_corpus --all
