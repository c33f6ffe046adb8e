BIPACK := .build/release/bipack
SWIFT_FLAGS ?=

.PHONY: build demo demo-media test lint format check-baseline clean

build:
	scripts/install-packages build
	swift build -c release $(SWIFT_FLAGS)

demo-media: build
	.build/release/DemoMedia demo/media

demo: demo-media
	$(BIPACK) render Examples/demo.json -o demo/demo.mp4
	@echo "Wrote demo/demo.mp4"

test:
	scripts/install-packages build test
	swift test $(SWIFT_FLAGS)

lint:
	scripts/install-packages lint
	swift format lint --strict --recursive Package.swift Sources Tests Tools
	shellcheck .ci/run scripts/*

format:
	swift format --in-place --recursive Package.swift Sources Tests Tools

check-baseline: demo-media
	scripts/install-packages baseline
	scripts/check-baseline

clean:
	rm -rf .build demo
