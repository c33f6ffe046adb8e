import Bipack
import Foundation
import Testing

/// What an app that edits uses: typed keys, questions about a prepared project, and edits.
struct EditorTests {
    @Test func keysAreReadBackTypedHoweverTheyAreSpelled() throws {
        let project = try Project(
            json: """
                {"fps": "30000/1001", "duration": {"of": "v"}, "layers": [
                  {"type": "video", "id": "v", "src": "a.mp4", "start": "1:02.5", "end": "end-3", "fadeIn": "12f",
                   "rotation": "90deg", "scale": 2, "position": "topLeft", "duck": 0.5, "lightWrap": true, "fit": "cover",
                   "opacity": {"keyframes": [{"time": "50%", "value": 1, "easing": "hold"}]}, "audioTrack": "all",
                   "crop": {"from": {"left": "10px"}, "to": {"left": "5%", "top": 4}},
                   "effects": [{"type": "invert"}, {"type": "blur", "radius": 3, "start": 1}], "transition": {"type": "wipe", "direction": "up"}},
                  {"type": "text", "text": "Hi", "weight": "bold", "background": "red",
                   "color": {"gradient": "radial", "stops": ["navy", {"at": "70%", "color": "teal"}]}}]}
                """)
        let clip = project.layers[0]
        #expect(project.fps == 30_000.0 / 1001 && project.duration?.layerID == "v" && project.width == nil)
        #expect(clip.start?.seconds == 62.5 && clip.end?.beforeEnd?.seconds == 3 && clip.fadeIn?.duration?.frames == 12)
        #expect(
            clip.rotation?.constant == 90 && clip.scale?.constant?.y.pixels == 2 && clip.position?.named == .topLeft)
        #expect(clip.duck?.gain == 0.5 && clip.lightWrap != nil && clip.fit == .cover && clip.audioTrack == .all)
        #expect(clip.opacity?.constant == nil && clip.opacity?.keyframes?.first?.time?.percent == 50)
        #expect(
            clip.crop?.left?.from?.pixels == 10 && clip.crop?.left?.to?.percent == 5
                && clip.crop?.top?.from?.pixels == 0)
        #expect(clip.effects(of: Blur.self).map { [$0.radius?.constant?.pixels, $0.start?.seconds] } == [[3, 1]])
        #expect(clip.transition.flatMap { Wipe(projectValue: $0.projectValue) }?.direction == .up)
        let title = try #require(project.layers[1].as(Title.self))
        #expect(
            title.text?.map(\.text) == ["Hi"] && title.weight == 700 && title.background?.components == [1, 0, 0, 1])
        #expect(title.color?.gradient == .radial && title.color?.stops?.map { $0.at?.constant } == [nil, 0.7])
        #expect(title.color?.stops?.first?.color?.constant == "navy" && project.layers[1].as(Video.self) == nil)
    }

    @Test func aPropertySetsItsKeyAndKeepsTheOthers() {
        var clip = Video("a.mp4").duck(0.5).crop(left: 4)
        clip.duck?.under = ["voice"]
        clip.crop?.top = "5%"
        clip.src = "b.mp4"
        clip.volume = nil
        #expect(clip == Video("b.mp4").duck(0.5, under: ["voice"]).crop(left: 4, top: "5%"))
        #expect(Audio("a.wav").fadeIn(FadeSettings(duration: 2, skip: 1)).keys["fadeIn"] == ["duration": 2, "skip": 1])
    }

    @Test func aPreparedProjectSaysWhatShowsWhenAndWhere() async throws {
        let work = try Workspace()
        try work.numbered("a.mp4", frames: 60)
        let prepared = try await Project {
            Video(work.folder + "a.mp4").id("clip").source(from: 0.5).speed(2)
            LayerGroup {
                Solid("red").id("dot").size(width: 20, height: 20).mask(radius: [10, 10]).position([10, 10])
                Solid("blue").opacity(0)
            }.start(0.25).offset([20, 0])
        }.prepare()
        #expect(prepared.timings.map(\.frames) == [0..<23, 8..<23, 8..<23, 8..<23])
        #expect(prepared.timing(of: "clip")?.sourceSeconds == 0.5..<2 && prepared.timing(of: "dot")?.address == [1, 0])
        #expect(try prepared.sourcePicture(of: "clip", at: "10f")?.index == 35)
        #expect(try prepared.layout(at: 0.5).layers[2].box?.left == 20)
        #expect(try prepared.layers(atX: 30, y: 10, time: 0.5) == [[1, 0], [1], [0]])
        #expect(try prepared.layers(atX: 21, y: 1, time: 0.5) == [[0]])
        #expect(try prepared.layers(atX: 30, y: 10, time: 0) == [[0]])
        #expect(try prepared.layers(atX: -1, y: 10, time: 0) == [])
    }

    @Test func editingAndPreparingAgainOpenNoMedia() async throws {
        let work = try Workspace()
        try work.numbered("a.mp4", frames: 60)
        var project = Project { LayerSequence { Video(work.folder + "a.mp4") } }
        let prepared = try await project.prepare()
        try work.run("rm a.mp4")
        let later = try project.apply(.split([0, 0], at: 0.5), media: prepared.info.media)
        #expect(later == [[0, 1]] && project[at: later[0]]?.sourceStart == 0.5)
        try project.apply(.delete([0, 0], ripple: true), media: prepared.info.media)
        #expect(try await prepared.preparing(project).info.frameCount == 45)
        let refusal = #expect(throws: BipackError.self) {
            try project.applying(.slip([0, 0], by: 1), media: MediaCatalog())
        }
        #expect(refusal?.description.contains("has not been looked at") == true)
    }

    /// The plans are compared elsewhere. This is the real mixer, on what depends most on the samples before.
    @Test(arguments: [
        #""speed": 1.3"#, #""speed": {"from": 2, "to": 0.5, "duration": 1}"#, #""loop": true, "sourceEnd": 0.31"#,
        #""reverse": true, "fadeIn": 1"#,
        #""loudness": -20, "audioEffects": [{"type": "compressor"}, {"type": "denoise"}]"#,
    ])
    func aSplitChangesNoSample(keys: String) async throws {
        let work = try Workspace()
        try work.sound("a.wav", "sin(2*PI*(200+300*t)*t)*(0.2+0.1*t)", seconds: 3)
        let clip = #"{"type": "audio", "src": "a.wav", "duration": 1.5, \#(keys)}"#
        let whole = try Project(
            json:
                #"{"layers": [{"type": "group", "audioEffects": [{"type": "lowpass", "frequency": 900}], "layers": [\#(clip)]}]}"#,
            folder: work.folder)
        let media = try await whole.prepare().info.media
        let split = try whole.applying(.split([0, 0], at: 0.4), media: media).applying(
            .split([0], at: 0.9), media: media)
        try await whole.export(to: URL(filePath: work.folder + "whole.wav"))
        try await split.export(to: URL(filePath: work.folder + "split.wav"))
        #expect(split.layers.map(\.layers.count) == [2, 2])
        #expect(try work.read("whole.wav") == work.read("split.wav"))
    }

    @Test func thePausesOfATranscriptKeepAMarginBesideItsWords() throws {
        let work = try Workspace()
        try work.write(
            "a.json",
            #"[{"text": "a", "start": 0, "end": 1}, {"text": "b", "start": 1.25, "end": 2}, {"text": "c", "start": 4, "end": 5}]"#
        )
        let spoken = try SpokenWords(contentsOf: URL(filePath: work.folder + "a.json"))
        #expect(
            spoken.words.map(\.text) == ["a", "b", "c"] && spoken.pauses(longerThan: 0.5, margin: 0.25) == [2.25..<3.75]
        )
    }

    @Test func aProjectGoesThroughOpenTimelineIOAndComesBack() async throws {
        let work = try Workspace()
        try work.numbered("a.mp4", frames: 30)
        var project = Project {
            Video("a.mp4").effect(Blur(radius: 2))
            Title("{{literal}}")
        }
        project.folder = work.folder
        let url = URL(filePath: work.folder + "a.otio")
        let warnings = try await project.exportOTIO(to: url)
        #expect(warnings.count == 2 && warnings[0].description.contains("has no key effects"))
        #expect(try await Project(contentsOfOTIO: url) == project)
    }
}
