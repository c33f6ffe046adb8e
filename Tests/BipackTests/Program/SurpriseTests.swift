import Foundation
import Testing

/// What is allowed but was most likely not meant is named, and what is wrong is named by its real cause.
@Suite struct SurpriseTests {
    private let space: Workspace

    init() throws { space = try Workspace() }

    private static func sequence(_ pieces: String...) -> String {
        let layers = pieces.map { #"{"type": "color", "color": "red", \#($0)}"# }
        return #"{"type": "sequence", "layers": [\#(layers.joined(separator: ","))]}"#
    }

    private static let dissolve = #""duration": 1, "transition": {"type": "dissolve", "duration": 0.8}"#

    @Test(
        arguments: [
            ("", 2, "layers: has no enabled layer"), (#"{"enabled": True}"#, 2, "write true"),
            (#"{"start": 1:30}"#, 2, "in quotes"),
            (#"{"type": "video", "src": "~/a.mp4"}"#, 2, "~"),
            (#"{"type": "video", "src": "*.mp4"}"#, 2, "name each file by itself"),
            (#"{"type": "video", "src": "file:///a.mp4"}"#, 2, "URL"), (sequence(dissolve), 0, "is on the first layer"),
            (sequence(#""duration": 1"#, dissolve + #", "start": 0.2"#), 0, "follows a gap"),
            (sequence(#""duration": 1"#, dissolve, dissolve), 0, "begins before that of layers[0].layers[1]"),
            (sequence(#""duration": 0.5"#, dissolve), 2, "0.8 s is longer than layers[0].layers[0]"),
        ] as [(String, Int32, String)])
    func theCauseIsNamed(layers: String, status: Int32, words: String) throws {
        try space.write("p.json", #"{"width": 16, "height": 16, "layers": [\#(layers)]}"#)
        let outcome = try space.shell("bipack render p.json -o out.y4m")
        #expect(outcome.status == status && outcome.errors.contains(words), "\(outcome.errors)")
    }

    @Test func aDefaultTransitionShrinksToFit() throws {
        let layers = Self.sequence(#""duration": 1"#, #""duration": 0.2, "transition": {"type": "dissolve"}"#)
        #expect((31...35).contains(try prepared(#"{"fps": 30, "layers": [\#(layers)]}"#).frameCount))
    }

    @Test func aLayerThatIsNotEnabledNeedsNoFileAndCanBeNamed() throws {
        let voice = #"{"type": "audio", "id": "voice", "src": "", "enabled": false}"#
        let music = #"{"type": "audio", "src": "m.wav", "duck": {"gain": 0.2, "under": ["voice"]}}"#
        #expect(try staged("\(voice), \(music)").mix.tracks.count == 1)
    }

    @Test(arguments: [
        ("-o out.mp4", "cannot be transparent"), ("-o out.mov --bitrate 1M", "takes no bit rate"),
        ("-o out.mov --loudness -14", "has no sound"), ("-o out.mov --cache-limit 1G", "does nothing without --cache"),
    ])
    func whatAnExportDropsIsNamed(options: String, words: String) throws {
        try space.write(
            "p.json", #"{"width": 16, "height": 16, "duration": 0.1, "background": "transparent", "layers": []}"#)
        let warnings = try space.run("bipack render p.json \(options)").errorLines
        #expect(warnings.count == 1 && warnings.joined().contains(words), "\(warnings)")
    }
}
