import Bipack
import Foundation
import Testing

@Suite struct ProjectTests {
    /// Uses every modifier once.
    private let everything = Project {
        Video("a.mp4").id("clip").source(from: 0.1, to: "9f").speed(0.5).loop().duration(1).volume(0.5)
            .duck(0.2, under: ["voice"]).matte("a.mp4", channel: .red, invert: true, premultiplied: true)
            .mask(points: [[0, 0], ["100%", 0], [0, 40]], feather: 2).crop(left: 1, bottom: "5%").flip(.both)
            .size(width: 32).fit(.cover).zoom(.animate(from: 1, to: 2, start: .percent(10), easing: .backOut))
            .focus([0.2, 0.8]).cornerRadius("10%").anchor(Coordinates(x: 0, y: 1)).position([3, "50%"]).offset([1, 1])
            .scale(axes: [1, 2]).rotation(
                .keyframes([.init(0, 0, easing: .bezier(0, 0, 1, 1)), .init("end", 9)], repeat: .loop)
            )
            .lightWrap(amount: 0.3).opacity(0.5).blendMode(.softLight).fadeIn(.frames(2)).fadeOut(0.1)
            .effect(
                ChromaKey(method: .distance, color: "lime", holdout: MaskArea(radius: [4, 4]), threshold: 0.1),
                start: 0.1, duration: .percent(50)
            )
            .effect(Look(name: .noir)).effect(Shadow(offset: [1, 2], radius: .animate(from: 0, to: "2%")))
        Audio("a.mp4").id("voice").start(0.1).end(.beforeEnd(0.1)).duck(0.5).enabled(true).audioTrack(0)
            .part(PartSettings(after: 0.1, of: 1)).sourceOffset(0.1).loudness(-20).pan(-0.5).audioEffect(
                .highpass(frequency: 80)
            ).audioEffect(.lowpass(frequency: 9000))
            .audioEffect(.equalizer(frequency: 300, gain: 2)).audioEffect(.compressor(ratio: 2)).audioEffect(.denoise())
        LayerSequence {
            Solid(.animate(from: "red", to: "#00f")).duration(0.5).mask(radius: [9, 9], invert: true)
            Sticker("a.png", loops: false).id("last").duration(0.5).transition(Wipe(direction: .up), duration: 0.2)
        }.canvas([20, 20]).duration(of: "last").position(.topLeft, margin: [1, 2])
        LayerGroup {
            for word in ["{{a}}", "{{{"] {
                Title(word).font("serif").fontSize(.pixels(9)).weight(700).italic().color("gold").align(.left)
                    .maxWidth(.percent(80)).maxLines(2).lineHeight(1.2).stroke("black", width: 1).background("#0008")
                    .padding(2).during(0.25..<0.75).scale(0.5)
            }
            Subtitles("a.srt", sourceStart: 0.5).padding([1, 2]).position(.top, margin: 2)
            Subtitles("a.srt").asTrack(language: "en").follow("a.mp4").obeyTags()
            Subtitles(cues: [Subtitles.Cue("a", from: 0, to: 1)]).maxWords(2).highlight()
                .corrections([WordCorrection(time: 0.5, word: "a", text: "b")])
            LayerGroup { Title("a").maxLines(1).minFontSize(2).letterSpacing(1).reveal() }.layout()
        }
        LayerGroup {
            Video(numbered: "%d.png", fps: 24).reverse().speed(.animate(from: 1, to: 0, over: 1, easing: .bounce))
                .blurredBackdrop()
                .crop(left: .animate(from: 0, to: 2)).mask(path: "M0 0h9v9z").start(.end(of: "voice", plus: -0.5))
                .corners(
                    topLeft: [0, 0], topRight: [9, 0], bottomRight: .animate(from: [9, 9], to: [12, 9]),
                    bottomLeft: [0, 9])
            VectorShape.ellipse.id("spot").size(.animate(from: [0, 0], to: [9, 9], easing: .spring)).motionBlur()
                .fill(.radial(["red", .init("blue", at: 0.5)], center: [1, 1])).mask(
                    radius: .animate(from: [0, 0], to: [4, 4]))
            VectorShape.line([[0, 0], [9, 9]]).stroke("gold", width: 2, dash: [2, 1], cap: .round, arrow: .end).trim(
                end: 0.5)
            VectorShape.path("M0 0h9v9z").matte(layer: "spot", channel: .luma).effect(Glow()).effect(Grain())
            Solid(.linear(["red", "blue"], angle: 90)).mask(points: [
                [0, 0], [9, 0], .animate(from: [0, 9], to: [9, 9]),
            ])
            Title("a").color(.color(.animate(from: "red", to: "blue"))).end(.start(of: "voice", plus: 0.2))
        }
        Adjustment().effect(Blur()).effect(ColorAdjust()).effect(ColorAdjust(contrast: 2)).effect(
            ColorAdjust(exposure: 1)
        )
        .effect(Curves(master: [[0.5, 0.6]]))
    }.canvas(width: 64, height: 48).frameRate(29.97).duration(of: "clip").background("transparent")
        .motionBlur(90).colorSpace(.hlg).metadata(title: "A").chapter("One", at: 0).chapter("Two", at: 0.5)

    @Test func theModifiersReachEveryKeyOfTheFormat() async throws {
        let space = try Workspace()
        try space.ffmpeg(
            "-f lavfi -i testsrc2=64x48:d=1 -f lavfi -i sine=d=1 a.mp4 -frames:v 1 a.png -frames:v 2 %d.png")
        try space.write("a.srt", "00:00:00,000 --> 00:00:09,000\nHi\n")
        var project = everything
        project.folder = space.folder
        let info = try await project.check()
        #expect((info.width, info.frameCount, info.hasAudio) == (64, 30, true))
        // Swift has `for` and `if` of its own.
        let missing = layerKeys.filter { !project.json.contains("\"\($0)\":") }
        #expect(missing == ["as", "defaults", "each", "if", "parameters"])
    }

    @Test func theSettingsReachTheOutput() async throws {
        let space = try Workspace()
        var settings = ExportSettings()
        settings.width = 32
        settings.frameRate = 12.5
        settings.colorSpace = .pq
        settings.codec = "ffv1"
        let project = Project { Solid("red") }.canvas(width: 64, height: 48).duration(0.2)
        try await project.export(to: URL(filePath: space.folder + "out.mkv"), settings: settings)
        #expect(try space.facts("out.mkv", "height,color_transfer,r_frame_rate") == ["24", "smpte2084", "25/2"])
    }

    @Test func aProjectSurvivesItsJSON() throws {
        #expect(try Project(json: everything.json) == everything)
        let text =
            #"{"fps": "30000/1001", "layers": [{"opacity": 0.50, "type": "color", "end": "end-3", "color": "RED"}]}"#
        #expect(try Project(json: text).json.filter { !$0.isWhitespace } == text.filter { !$0.isWhitespace })
    }

    @Test func layersAreChangedAndRemovedByID() {
        var project = Project { LayerGroup { Solid("red").id("color-1") } }
        let top = project.insert(Solid("blue"))
        let bottom = project.insert(Title("a"), at: -5)
        #expect(project.layers.map(\.id) == ["text-1", nil, "color-2"])
        project["color-1"] = AnyLayer(Video("a.mp4"))
        project[top] = project[top]?.opacity(0.5)
        project["nobody"] = AnyLayer(Audio("b.wav"))
        #expect(project["color-1"]?.keys["src"]?.text == "a.mp4" && project[top]?.keys["opacity"]?.number == 0.5)
        #expect(project.remove(id: bottom)?.keys["text"] == "a" && project.remove(id: "color-1") != nil)
        #expect(project.layers.map(\.layers.count) == [0, 0] && project.remove(id: bottom) == nil)
    }

    @Test func aCopyGetsItsOwnIDAndEqualityIgnoresOrder() throws {
        var project = Project { Solid("red").id("a").opacity(0.5).scale(2).effect(Blur()) }
        #expect(project == Project { Solid("red").effect(Blur()).scale(2).opacity(0.5).id("a") })
        let copy = project.insert(try #require(project["a"]))
        project[copy]?.effects[0]["radius"] = 3
        #expect(project.layers.map(\.effects) == [[Blur().projectValue], [Blur(radius: 3).projectValue]])
    }

    @Test func aCustomParameterHasTheTypeOfItsVariable() throws {
        let text = #"{"variables": {"a": "", "b": 1}, "layers": [{"parameters": {"label": "{{a}}", "id": "{{b}}"}}]}"#
        let layer = try Project(json: text, variables: ["a": "007", "b": "007"]).layers[0]
        #expect(layer.keys["parameters"] == ["label": "007", "id": 7])
    }

    @Test func variablesAreFilledInOnceWhileLoading() throws {
        let text = #"""
            {"variables": {"n": "007", "who": "nobody", "on": true},
             "layers": [{"type": "text", "text": "{{n}}", "start": "{{n}}", "italic": "{{on}}", "id": "{{{{{{ who }}!"}]}
            """#
        let layer = try Project(json: text, variables: ["who": #"{{n}}", "x": ["#]).layers[0]
        #expect(layer.keys == ["type": "text", "text": "007", "start": 7, "italic": true, "id": #"{{{{n}}", "x": [!"#])
        let unknown = #expect(throws: BipackError.self) { try Project(json: text, variables: ["whom": "a"]) }
        #expect(unknown?.description == #""whom" is not a variable; did you mean "who"?"#)
        let undeclared = #expect(throws: BipackError.self) { try Project(json: #"{"layers": [{"src": "{{a}}"}]}"#) }
        #expect(undeclared?.diagnostics.map(\.subjects) == [["layers[0].src"]])
    }

    @Test func mistakesAreTypedErrorsWithTheirPaths() async {
        let project = Project {
            Solid("red").opacity(.constant(.nan))
            Video("gone.mp4")
        }
        let error = await #expect(throws: BipackError.self) { try await project.check() }
        #expect(error?.kind == .invalid)
        #expect(error?.diagnostics.map(\.subjects) == [["layers[0].opacity"], ["layers[1].src", "gone.mp4"]])
    }
}
