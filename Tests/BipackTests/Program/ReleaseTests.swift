import Foundation
import Testing

/// The projects in `Tests/Releases` look and sound as they did in their release.
struct ReleaseTests {
    private static let releases = FormatTests.repository + "/Tests/Releases"
    private static let keptFrames = [2, 6, 10, 14, 18]

    private let space: Workspace

    init() throws {
        space = try Workspace()
        try space.run("cp -r '\(Self.releases)/1/.' . && sh make-media.sh")
    }

    @Test func theFixturesAreUnchanged() throws {
        let sums = try space.run("cd '\(Self.releases)' && find 1 -type f | LC_ALL=C sort | xargs sha256sum").text
        #expect(try sums == String(contentsOfFile: Self.releases + "/SHA256SUMS", encoding: .utf8))
    }

    @Test(arguments: ["layers", "timing", "effects"])
    func aProjectOfRelease1LooksTheSame(name: String) throws {
        #expect(try space.run("bipack render \(name).json -o now/%02d.png").errors == "")
        let frames = try space.frames("now/%02d.png")
        // Text lies a fraction of a pixel elsewhere with newer libraries, so a project with text has a picture for each.
        let references = space.files.filter { $0.hasPrefix(name) && $0.hasSuffix(".png") }
        let differences = try references.map { reference in
            let strip = try space.frames(reference)[0]
            return Self.keptFrames.enumerated().reduce(0) { worst, kept in
                max(worst, worstBlockDifference(frames[kept.element], strip, left: kept.offset * frames[0].width))
            }
        }
        #expect(try #require(differences.min()) < 3)
    }

    @Test func aProjectOfRelease1SoundsTheSame() throws {
        try space.run("bipack render timing.json --sample-rate 8000 --channels 1 -o now.wav")
        let now = try space.samples("now.wav")
        let kept = try space.samples("timing.wav")
        #expect(now.count == kept.count)
        #expect(zip(now, kept).allSatisfy { abs($0 - $1) < 0.002 })
    }

    /// The highest mean difference in any block of 8×8 pixels, so that one small layer counts.
    private func worstBlockDifference(_ frame: Raster, _ strip: Raster, left: Int) -> Double {
        var sums: [[Int]: Int] = [:]
        for y in 0..<frame.height {
            for x in 0..<frame.width {
                let differences = zip(frame[x, y], strip[left + x, y]).map { abs($0 - $1) }
                sums[[x / 8, y / 8], default: 0] += differences.reduce(0, +)
            }
        }
        return Double(sums.values.max() ?? 0) / (8 * 8 * 3)
    }
}
