BIPACK := .build/release/bipack
EXAMPLES := presenter fireworks stickers vertical slideshow demo
SWIFT_FLAGS ?=
RENDER_FLAGS ?=

.PHONY: build demo demo-media examples bench docs test test-ffmpeg9 lint format check-client snippets check-baseline clean

build:
	scripts/install-packages build
	swift build -c release $(SWIFT_FLAGS)

demo-media: build
	.build/release/DemoMedia demo/media
	$(BIPACK) render Examples/star.json -o demo/media/star.gif

demo: demo-media
	$(BIPACK) render Examples/demo.json -o demo/demo.mp4
	@echo "Wrote demo/demo.mp4"

examples: demo-media
	for name in $(EXAMPLES); do $(BIPACK) render Examples/$$name.json -o demo/$$name.mp4 $(RENDER_FLAGS) || exit; done

# BENCH picks some of: jobs exports corners growth. FFMPEG names another ffmpeg to race.
bench: demo-media
	scripts/install-packages test
	.build/release/Bench $(BIPACK) demo/media $(BENCH)

docs: build
	$(BIPACK) effects --markdown > docs/effects.md
	$(BIPACK) effects --swift > Sources/Bipack/Layers/Catalogue.swift

test:
	scripts/install-packages build test
	swift test $(SWIFT_FLAGS)

test-ffmpeg9:
	scripts/install-packages build test
	scripts/test-with-ffmpeg 9 $(SWIFT_FLAGS)

lint:
	scripts/install-packages lint
	swift format lint --strict --recursive Package.swift Snippets Sources Tests Tools
	shellcheck .ci/run scripts/*

format:
	swift format --in-place --recursive Package.swift Snippets Sources Tests Tools

check-client: demo-media
	scripts/check-client

snippets: demo-media
	for name in Export CustomCode Preview; do .build/release/$$name >/dev/null || exit; done

check-baseline: demo-media
	scripts/install-packages baseline
	scripts/check-baseline

clean:
	rm -rf .build demo
