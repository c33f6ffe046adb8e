BIPACK := .build/release/bipack
EXAMPLES := presenter fireworks stickers vertical slideshow shaders demo callouts sting action short
PAGE := Sources/Products/BipackStudio/Page
PYTHON := .build/python
SMARTCUT := .build/smartcut/bin/smartcut
SWIFT_FLAGS ?=
RELEASE_FLAGS ?=
RENDER_FLAGS ?=
PREFIX ?= /usr/local
# With Swift's libraries inside it, so that it runs where there is no toolchain.
STANDALONE_BUILD ?= .build/standalone
STANDALONE := $(STANDALONE_BUILD)/release/bipack

.PHONY: build demo demo-media examples bench bench-studio docs test test-studio test-playback test-interchange test-farm test-ffmpeg9
.PHONY: build-ffmpeg9 lint format standalone install deb check-package check-client snippets check-baseline check-api clean

build:
	scripts/install-packages build
	swift build -c release $(RELEASE_FLAGS) $(SWIFT_FLAGS)

standalone:
	scripts/install-packages build
	swift build -c release --product bipack --static-swift-stdlib --scratch-path $(STANDALONE_BUILD) $(SWIFT_FLAGS)

# After "make standalone", it needs no Swift on the path, which sudo does not have.
install: $(if $(shell command -v swift),standalone)
	scripts/install $(STANDALONE) "$(abspath $(DESTDIR)$(PREFIX))"

deb: standalone
	scripts/install-packages package
	rm -f .build/bipack_*.deb
	scripts/make-deb $(STANDALONE) .build

demo-media: build
	.build/release/DemoMedia demo/media
	$(BIPACK) render Examples/star.json -o demo/media/star.gif
	$(BIPACK) render Examples/screen.json -o demo/media/screen.mp4 --preset veryfast --crf 14
	$(BIPACK) key demo/media/presenter.mp4 demo/media/hills.mp4 -o demo/media/talk.mp4 --preset veryfast --crf 14 --gop 15

demo: demo-media
	$(BIPACK) render Examples/demo.json -o demo/demo.mp4
	@echo "Wrote demo/demo.mp4"

examples: demo-media
	scripts/install-packages test
	for name in $(EXAMPLES); do $(BIPACK) render Examples/$$name.json -o demo/$$name.mp4 $(RENDER_FLAGS) || exit; done
	$(BIPACK) batch Examples/card.json Examples/cards.jsonl -o 'demo/card-{{row}}.mp4' $(RENDER_FLAGS)

# BENCH picks some of: edits length jobs exports hdr corners motion captions key growth gl cache editing studio.
# FFMPEG names another ffmpeg to race.
bench: demo-media $(SMARTCUT) $(PYTHON)/installed
	scripts/install-packages test browser
	SMARTCUT=$(abspath $(SMARTCUT)) .build/release/Bench $(BIPACK) demo/media $(BENCH:studio=media)
	$(if $(filter studio,$(or $(BENCH),studio)),$(PYTHON)/bin/python -B Tools/StudioBench $(BIPACK) demo/media/bench)

$(SMARTCUT):
	scripts/install-packages python
	python3 -m venv .build/smartcut
	.build/smartcut/bin/pip install --quiet smartcut==1.7

bench-studio:
	$(MAKE) bench BENCH=studio

docs: demo-media
	$(BIPACK) manual --markdown > docs/commands.md
	$(BIPACK) effects --markdown > docs/effects.md
	$(BIPACK) effects --swift > Sources/Products/Bipack/Layers/Catalogue.swift
	$(BIPACK) schema --swift > Sources/Products/Bipack/Layers/Keys.swift
	scripts/draw-effects $(BIPACK)

# llvmpipe's own threads have been seen to wait for each other for ever, so the tests draw without them.
test test-ffmpeg9: export LP_NUM_THREADS = 0

test:
	scripts/install-packages build test
	swift test $(SWIFT_FLAGS)
	$(MAKE) test-studio

# STUDIO_PROGRAM names a build to test in place of a new debug one.
test-studio: $(PYTHON)/installed
	scripts/install-packages build test browser firefox
	$(if $(STUDIO_PROGRAM),,swift build --product bipack $(SWIFT_FLAGS))
	BIPACK=$(or $(STUDIO_PROGRAM),.build/debug/bipack) $(PYTHON)/bin/pytest Tests/Studio

test-playback: $(PYTHON)/installed
	scripts/install-packages build test browser firefox
	swift build --product bipack $(SWIFT_FLAGS)
	BIPACK=.build/debug/bipack $(PYTHON)/bin/pytest Tests/Playback

test-interchange: $(PYTHON)/installed
	scripts/install-packages build test
	swift build --product bipack $(SWIFT_FLAGS)
	BIPACK=.build/debug/bipack $(PYTHON)/bin/pytest Tests/Interchange

test-farm: $(PYTHON)/installed
	scripts/install-packages build test farm
	swift build --product bipack $(SWIFT_FLAGS)
	BIPACK=.build/debug/bipack $(PYTHON)/bin/pytest Tests/Farm

$(PYTHON)/installed: Tests/requirements.txt
	scripts/install-packages python
	python3 -m venv $(PYTHON)
	$(PYTHON)/bin/pip install --quiet --requirement $<
	touch $@

build-ffmpeg9:
	scripts/install-packages build
	scripts/swift-with-ffmpeg 9 build --build-tests $(SWIFT_FLAGS)

# Without the suites of pixel loops, renderers and project files, which FFmpeg's version has no part in.
test-ffmpeg9:
	scripts/install-packages build test
	scripts/swift-with-ffmpeg 9 test $(SWIFT_FLAGS) \
		--skip 'KernelTests|RendererTests|ShaderTests|RandomProjectTests|PictureKeyTests|NestingTests|MutationTests'

lint: $(PYTHON)/installed
	scripts/install-packages lint
	swift format lint --strict --recursive Package.swift Snippets Sources Tests Tools
	shellcheck .ci/run scripts/* Tools/EmbedPage/embed
	NODE_PATH=/usr/share/nodejs eslint --format unix $(PAGE)
	tsc --project $(PAGE)
	$(PYTHON)/bin/ruff check
	$(PYTHON)/bin/ruff format --check
	$(PYTHON)/bin/mypy

format: $(PYTHON)/installed
	swift format --in-place --recursive Package.swift Snippets Sources Tests Tools
	$(PYTHON)/bin/ruff format

check-package: demo-media deb
	$(if $(FRESH),scripts/install-packages root)
	scripts/check-package .build/bipack_*.deb

check-client: demo-media
	scripts/check-client

snippets: demo-media
	for name in Export CustomCode Preview Editing; do .build/release/$$name >/dev/null || exit; done
	.build/release/RemovePauses demo/media/talk.mp4 Examples/transcripts/talk.json demo/tight.mp4 \
		| grep 'pauses removed: 1, frames copied: [1-9]'

check-baseline: demo-media
	scripts/install-packages baseline
	scripts/check-baseline

check-api:
	scripts/install-packages build api
	scripts/check-api $(SWIFT_FLAGS)

clean:
	rm -rf .build demo
