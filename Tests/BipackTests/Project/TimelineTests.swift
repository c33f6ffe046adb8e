import BipackCore
import BipackProject
import Testing

@Suite struct TimelineTests {
    @Test func theFirstVideoSetsTheCanvasAndThePicturesSetTheLength() throws {
        let timeline = try prepared(
            #"{"layers": [{"type": "image", "src": "s.png"}, {"type": "video", "src": "film.mp4", "start": 2}, {"type": "audio", "src": "m.wav"}]}"#
        )
        #expect(timeline.size == PixelSize(320, 240) && timeline.rate == FrameRate(24) && timeline.frameCount == 72)
    }

    @Test func withoutVideoAnImageSetsTheCanvasAndSoundTheLength() throws {
        let timeline = try prepared(
            #"{"layers": [{"type": "image", "src": "s.png"}, {"type": "audio", "src": "m.wav"}]}"#)
        #expect(timeline.size == PixelSize(40, 20) && timeline.frameCount == 300)
    }

    @Test func aProjectWithNoEndIsOnePicture() throws {
        let timeline = try prepared(##"{"$schema": "x", "version": 1, "background": "#F008", "layers": []}"##)
        #expect(!timeline.hasDuration && timeline.plan(ofFrame: 0).description == "1920×1080 on #ff000088")
    }

    @Test(arguments: [
        ("29.97", Rational(30_000, 1001)), ("23.976", Rational(24_000, 1001)), (#""2997/100""#, Rational(2997, 100)),
        ("12.5", Rational(25, 2)),
    ])
    func rates(text: String, fps: Rational) throws {
        #expect(try prepared(#"{"fps": \#(text), "layers": []}"#).rate == FrameRate(fps))
    }

    @Test(arguments: [
        ("1.5", 45), (#""1:02.5""#, 1875), (#""01:00:02.5""#, 108_075), (#""48f""#, 48), (#"{"of": "a"}"#, 75),
    ])
    func durations(text: String, frames: Int) throws {
        let layers =
            #"{"type": "video", "src": "a.mp4", "id": "a", "start": 0.5}, {"type": "color", "color": "red", "duration": 9}"#
        #expect(try prepared(#"{"duration": \#(text), "layers": [\#(layers)]}"#).frameCount == frames)
    }

    @Test func aLayerEndsWhereTheNextBegins() throws {
        let timeline = try staged(
            #"{"type": "color", "color": "red", "duration": 0.3}, {"type": "color", "color": "blue", "start": 0.3, "end": "20f"}"#
        )
        #expect([8, 9, 19, 20].map { timeline.plan(ofFrame: $0).root.background } == [.red, .blue, .blue, .black])
    }

    @Test func aLayerTimedFromTheEndDoesNotLengthenTheProject() throws {
        let timeline = try prepared(
            #"{"layers": [{"type": "color", "color": "red", "duration": 1}, {"type": "video", "src": "a.mp4", "start": "end-3f"}]}"#
        )
        #expect(timeline.shownFrames == Array(repeating: -1, count: 27) + [0, 1, 2])
    }

    @Test func aSourceRangePlaysAndThenHolds() throws {
        let timeline = try prepared(
            #"{"layers": [{"type": "video", "src": "a.mp4", "sourceStart": 0.5, "sourceEnd": 0.6, "duration": 0.2}]}"#)
        #expect(timeline.shownFrames == [15, 16, 17, 17, 17, 17])
    }

    @Test func anotherRateIsPairedByTime() throws {
        #expect(try staged(#"{"type": "video", "src": "film.mp4"}"#).shownFrames.prefix(7) == [0, 1, 1, 2, 3, 4, 5])
    }

    @Test func aMatteIsReadAtTheSameSourceTimeAndHolds() throws {
        let timeline = try staged(
            #"{"type": "video", "src": "a.mp4", "sourceStart": 0.5, "matte": {"src": "film.mp4", "invert": true}}"#)
        #expect(timeline.layers(at: 0) == ["a.mp4#15 → matte film.mp4#12 luma inverted → at 0,0 160×90"])
        #expect(timeline.layers(at: 40) == ["a.mp4#55 → matte film.mp4#23 luma inverted → at 0,0 160×90"])
    }

    @Test(arguments: [
        (#""opacity": 1"#, "at 60,35 40×20"), (#""fit": "contain""#, "at 0,5 160×80"),
        (#""fit": "fill""#, "at 0,0 160×90"),
        (#""fit": "cover""#, "over -10,0 180×90 → at 0,0 160×90"), (#""size": ["50%", "auto"]"#, "at 40,25 80×40"),
        (#""size": [30, 30], "position": "topLeft""#, "at 0,0 30×15"),
        (#""position": "bottomRight", "margin": [8, 4]"#, "at 112,66 40×20"),
        (#""position": "top", "margin": "10%""#, "at 60,9 40×20"),
        (#""position": ["25%", 10.5], "anchor": [1, 0]"#, "at 0,10.5 40×20"),
        (#""opacity": 0.5"#, "at 60,35 40×20 → opacity 0.5"),
    ])
    func placement(keys: String, text: String) throws {
        #expect(try staged(#"{"type": "image", "src": "s.png", \#(keys)}"#).layers(at: 0) == ["s.png → " + text])
    }

    @Test func whatCannotBeSeenIsNotPlanned() throws {
        let timeline = try staged(
            """
            {"type": "video", "src": "film.mp4"}, {"type": "video", "src": "a.mp4"},
            {"type": "image", "src": "s.png", "opacity": 0}, {"type": "image", "src": "s.png", "position": [999, 0]},
            {"type": "color", "color": "transparent"}, {"type": "video", "src": "gone.mp4", "enabled": false}
            """)
        #expect(timeline.layers(at: 0) == ["a.mp4#0 → at 0,0 160×90"])
    }

    @Test func anEffectActsForItsOwnTime() throws {
        let key = #"{"type": "chromaKey", "method": "distance", "start": 0.5, "duration": 0.5}"#
        let timeline = try staged(#"{"type": "video", "src": "a.mp4", "start": 0.5, "effects": [\#(key)]}"#)
        #expect((15..<60).filter { !timeline.plan(ofFrame: $0).root.layers[0].source.steps.isEmpty } == Array(30..<45))
    }

}
