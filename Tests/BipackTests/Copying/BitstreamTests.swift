import Bipack
import BipackCore
import Foundation
import Testing

@testable import BipackMedia

struct BitstreamTests {
    private func units(_ bytes: [UInt8], _ framing: NALFraming) -> [[UInt8]]? {
        bytes.withUnsafeBufferPointer(framing.units)?.map { Array(bytes[$0]) }
    }

    @Test func unitsAreFoundInEitherFraming() {
        #expect(units([0, 0, 0, 1, 9, 1, 0, 0, 0, 0, 1, 0, 0, 1, 5, 0, 1], .startCodes) == [[9, 1], [5, 0, 1]])
        #expect(units([0, 2, 9, 0, 0, 0, 0, 1, 5], .lengths(2)) == [[9, 0], [5]])
        #expect(units([7, 0, 0, 1, 5], .startCodes) == nil)
        #expect(units([0, 0, 0, 2, 5], .lengths(4)) == nil)
        #expect(units([1, 5, 0], .lengths(2)) == nil)
        #expect(NALFraming.lengths(4).prefix(forLength: 0x010203) == [0, 1, 2, 3])
    }

    /// An id is an Exp-Golomb code: the bits 1 are 0, 010 is 1, and 011 is 2.
    @Test func theHeaderListsEverySetAtTheHighestLevel() throws {
        let sources: [[UInt8]] = [[0x67, 100, 0x0C, 30, 0x80], [0x68, 0x80], [0x68, 0x40]]
        let encoded: [[UInt8]] = [[0x67, 100, 0x08, 40, 0x60], [0x68, 0x60]]
        #expect(H264ParameterSets(sources)?.unusedID == 2)
        #expect(H264ParameterSets(sources + [[0x68, 0x81]]) == nil)
        let box = try #require(H264ParameterSets(encoded + sources + sources)).configuration(
            chromaFormat: 1, bitDepth: 8)
        let sequenceSets: [UInt8] = [0xE2, 0, 5] + sources[0] + [0, 5] + encoded[0]
        let pictureSets: [UInt8] = [3, 0, 2, 0x68, 0x80, 0, 2, 0x68, 0x40, 0, 2, 0x68, 0x60]
        #expect(box == [1, 100, 0x08, 40, 0xFF] + sequenceSets + pictureSets + [0xFD, 0xF8, 0xF8, 0])
    }

    @Test func anyBytesAreUnitsOrAreRefused() {
        var random = Seeded(1)
        for _ in 0..<5000 {
            let bytes = (0..<random.int(0...24)).map { _ in
                random.pick([0, 0, 0, 1, 2, 0x67, 0x68, 0x80, 0xFF] as [UInt8])
            }
            let framing = random.pick([NALFraming.startCodes, .lengths(1), .lengths(2), .lengths(4)])
            guard let found = units(bytes, framing) else { continue }
            #expect(found.allSatisfy { !$0.isEmpty })
            #expect(
                units(found.flatMap { NALFraming.lengths(4).prefix(forLength: $0.count) + $0 }, .lengths(4)) == found)
            _ = H264ParameterSets(found)?.configuration(chromaFormat: 1, bitDepth: 8)
        }
    }

    /// The header and the first bytes of packets are changed most, since those are what copying reads.
    @Test(arguments: [
        ("a.mp4", ""), ("a.ts", ""), ("a.mp4", "-c:v libx265"), ("a.webm", ""),
        ("a.mov", "-c:v prores_ks -pix_fmt yuv422p10le"),
    ])
    func aMutatedFileIsExportedOrRefused(name: String, options: String) async throws {
        let work = try Workspace()
        try work.camera(name, frames: 12, options: "-g 4 -sc_threshold 0 \(options)")
        let clean = try work.read(name)
        let positions = try work.run("ffprobe -v error -show_entries packet=pos -of csv=p=0 \(name)").text.matches(
            of: /\d+/
        ).compactMap { Int($0.0) }
        let headers = ["avcC", "hvcC"].compactMap { clean.firstRange(of: Data($0.utf8))?.upperBound }
        var random = Seeded(clean.count)
        var settings = ExportSettings()
        settings.copiesUntouched = true
        settings.preset = "ultrafast"
        var outcomes = Set<Int>()
        for round in 0..<40 {
            var bytes = clean
            for _ in 0..<random.int(1...3) {
                let start = headers.isEmpty || round.isMultiple(of: 2) ? random.pick(positions) : headers[0]
                bytes[min(start + random.int(0...random.pick([8, 50])), bytes.count - 1)] = UInt8(
                    random.pick([0, 1, 255, random.int(0...255)]))
            }
            try work.write("mutated", bytes)
            do {
                let project = Project { Video(work.folder + "mutated") }
                let report = try await project.exportWithReport(
                    to: URL(filePath: work.folder + "out.mkv"), settings: settings)
                #expect((report.copiedFrames == 0) == (report.reason != nil))
                outcomes.insert(report.copiedFrames)
            } catch is BipackError {
                outcomes.insert(-1)
            }
        }
        #expect(outcomes.count > 1, "some mutation is noticed")
    }
}
