import Foundation
import Testing

/// Random cuts and overlays on random sources give the same film with copying as without.
struct RandomCopyTests {
    private struct Source {
        let name: String
        let rate: String
        let gop: Int
        let frameCount: Int
        let options: String

        init(_ random: inout Seeded) {
            name = "a." + random.pick(["mp4", "mov", "mkv", "ts"])
            rate = random.pick(["24", "25", "30", "30000/1001", "60"])
            gop = random.int(1...20)
            frameCount = random.int(50...90)
            let profile = random.pick([
                "baseline", "main", "high", "high10 -pix_fmt yuv420p10le", "high422 -pix_fmt yuv422p",
            ])
            let reordering =
                "bframes=\(random.pick([0, 1, 3, 7])):b-adapt=0:b-pyramid=\(random.pick(["none", "normal"]))"
            let parameters =
                "\(reordering):ref=\(random.int(1...4)):sps-id=\(random.int(0...2)):slices=\(random.int(1...2))"
            options =
                "-c:v libx264 -profile:v \(profile) -g \(gop) -sc_threshold 0 -x264-params \(parameters) -c:a aac -b:a 128k"
        }
    }

    @Test(arguments: 0..<10)
    func copyingChangesNoFrameTimeOrSound(seed: Int) throws {
        var random = Seeded(seed)
        let work = try Workspace()
        let source = Source(&random)
        try work.sound("s.wav", "0.4*sin(2*PI*(30+10*t)*t)", seconds: 4)
        try work.camera(
            source.name, frames: source.frameCount, fps: source.rate, sound: "s.wav", options: source.options)
        let cuts = (0..<random.pick([1, 1, 2, 4])).map { _ in
            let start = random.int(0...source.frameCount - 30)
            return start..<random.int(start + 1...source.frameCount)
        }
        let shown = Array(cuts.joined())
        let overlays = (0..<random.int(0...2)).map { _ in
            let start = random.int(0...shown.count - 1)
            return start..<start + random.int(1...6)
        }
        try work.write("p.json", project(of: source, cuts: cuts, overlays: overlays))
        let type = random.pick(["mp4", "mov", "mkv"])
        let cache = random.pick(["", "--cache cache"])
        let report = try work.report(
            "render p.json --copy \(cache) --preset \(random.pick(["ultrafast", "medium"])) -o copy.\(type)")
        try work.run("bipack render p.json --crf 10 --preset veryfast -o plain.mp4")

        let copied = copiedFrames(of: source, shown: shown, overlays: overlays)
        #expect(report.frames.copied == copied.count)
        let digests = try work.digests("copy.\(type)")
        let sourceDigests = try work.digests(source.name)
        try #require(digests.count == shown.count)
        #expect(copied.allSatisfy { digests[$0] == sourceDigests[shown[$0]] })
        try expectAlike("copy.\(type)", "plain.mp4", in: work, showing: shown)
        try work.expectPlays("copy.\(type)", seekingTo: type == "mkv" ? [] : [random.int(0...shown.count - 1)])
    }

    private func project(of source: Source, cuts: [Range<Int>], overlays: [Range<Int>]) -> String {
        let clips = cuts.map {
            #"{"type": "video", "src": "\#(source.name)", "sourceStart": "\#($0.lowerBound)f", "sourceEnd": "\#($0.upperBound)f"}"#
        }
        let boxes = overlays.map {
            #"{"type": "color", "color": "gray", "size": [64, 8], "position": "bottom", "start": "\#($0.lowerBound)f", "duration": "\#($0.count)f"}"#
        }
        let sequence = #"{"type": "sequence", "id": "film", "layers": [\#(clips.joined(separator: ","))]}"#
        return #"{"duration": {"of": "film"}, "layers": [\#(([sequence] + boxes).joined(separator: ","))]}"#
    }

    /// The frames of each GOP that shows whole and under no overlay.
    private func copiedFrames(of source: Source, shown: [Int], overlays: [Range<Int>]) -> [Int] {
        shown.indices.filter { shown[$0].isMultiple(of: source.gop) }.flatMap { start in
            let gop = shown[start]..<min(shown[start] + source.gop, source.frameCount)
            let frames = start..<start + gop.count
            return shown[start...].starts(with: gop) && !overlays.contains(where: frames.overlaps) ? Array(frames) : []
        }
    }

    private func expectAlike(_ copy: String, _ plain: String, in work: Workspace, showing shown: [Int]) throws {
        let frames = try work.frames(copy)
        #expect(frames.map(\.number) == shown)
        #expect(try zip(frames, work.frames(plain)).map { $0.distance(to: $1) }.max() ?? .nan < 6)
        #expect(try zip(work.times(copy), work.times(plain)).map { abs($0 - $1) }.max() ?? .nan < 0.0011)
        let sound = try work.timedSamples(copy)
        let plainSound = try work.timedSamples(plain)
        #expect(abs(sound.count - plainSound.count) <= 2048)
        // The first and the last packets may be whole in one and cut in the other. Matroska's times are whole
        // milliseconds, and a shift of one changes this sound by about 0.12.
        let errors = zip(sound, plainSound).dropFirst(2048).dropLast(1024).map { ($0 - $1) * ($0 - $1) }
        #expect((errors.reduce(0, +) / Double(max(1, errors.count))).squareRoot() < 0.12)
    }
}
