.PHONY: test-image
test-image:
	@docker/test-image.sh
