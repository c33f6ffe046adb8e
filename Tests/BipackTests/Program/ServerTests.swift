import Foundation
import Testing

/// What running other people's projects needs.
@Suite struct ServerTests {
    private let space: Workspace

    init() throws {
        space = try Workspace()
        try space.run("mkdir job job-other")
        try space.ffmpeg("-f lavfi -i color=s=8x8 -frames:v 1 job/inside.png")
        try space.run("cp job/inside.png job-other/secret.png; cd job; ln -s ../job-other/secret.png link.png")
        try space.run("cd job; ln -s ../job-other away; ln -s ../gone dangling.png; ln -s inside.png near.png")
    }

    private func check(_ layer: String) throws -> Workspace.Outcome {
        try space.write("job/p.json", #"{"duration": 1, "layers": [\#(layer)]}"#)
        return try space.shell("bipack check job/p.json --root job")
    }

    @Test(arguments: [
        "../job-other/secret.png", "link.png", "away/secret.png", "away/gone.png", "../gone/a.png", "dangling.png",
    ])
    func theRootKeepsEveryKindOfFileIn(path: String) throws {
        let layers = [
            #"{"type": "image", "src": "\#(path)"}"#, #"{"type": "audio", "src": "\#(path)"}"#,
            #"{"type": "subtitles", "src": "\#(path)"}"#, #"{"type": "text", "text": "a", "font": "./\#(path)"}"#,
            #"{"type": "image", "src": "inside.png", "matte": {"src": "\#(path)"}}"#,
            #"{"type": "color", "color": "red", "effects": [{"type": "lut", "src": "\#(path)"}]}"#,
            #"{"type": "color", "color": "red", "effects": [{"type": "chromaKey", "color": "lime", "plate": "\#(path)"}]}"#,
        ]
        let outcome = try check(layers.joined(separator: ","))
        #expect(outcome.status == 2)
        #expect(outcome.errorLines.count { $0.contains("is outside the root folder job") } == layers.count)
    }

    @Test func whatIsInsideIsAsWithoutARoot() throws {
        for path in ["inside.png", "near.png", "../job/inside.png", space.folder + "job/inside.png"] {
            #expect(try check(#"{"type": "image", "src": "\#(path)"}"#).status == 0)
        }
        #expect(try check(#"{"type": "image", "src": "gone/a.png"}"#).errors.contains("no such file"))
    }

    @Test func aLongSequenceHoldsFewFilesOpen() throws {
        try space.numbered("0.mp4", frames: 2)
        let clips = (0..<80).map { #"{"type": "video", "src": "\#($0).mp4"}"# }.joined(separator: ",")
        try space.write("p.json", #"{"layers": [{"type": "sequence", "layers": [\#(clips)]}]}"#)
        try space.run("for n in $(seq 79); do cp 0.mp4 $n.mp4; done; (ulimit -n 32; bipack render p.json -o out.y4m)")
        #expect(try space.numbers("out.y4m") == (0..<160).map { $0 % 2 })
    }
}
