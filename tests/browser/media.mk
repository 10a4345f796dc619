# Remakes the pictures in docs/images from the real page.
.PHONY: media
media: $(BUILD)/mazecast-server
	@$(NEEDS) install node browser media
	MAZECAST_BUILD=$(BUILD) node tests/browser/media.js
