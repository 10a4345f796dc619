# make test-corpus   solve every row of every scenario file in ../shared/corpus, not just a sample

.PHONY: test-corpus
test-corpus:
	@$(NEEDS) install build test
	@$(MAKE) $(PARALLEL) $(BUILD)/tests/test_corpus
	@$(BUILD)/tests/test_corpus --all
