import Foundation
import Testing

/// What `--report` writes.
struct Report: Decodable {
    struct Frames: Decodable, Equatable {
        var copied = 0
        var cached = 0
        var encoded = 0
    }

    let frames: Frames
    let sound: String?
    let reason: String?
    let warnings: [String]
}

struct PacketTimes: Decodable {
    let pts: Int
    let dts: Int?
    let ptsTime: String
}

extension Workspace {
    static let gopsOf10 = "-g 10 -sc_threshold 0"

    /// A numbered clip with grain along the top, which no second encoding leaves as it was.
    func camera(
        _ name: String, frames: Int = 60, from first: Int = 0, fps: String = "30", sound: String? = nil,
        options: String = gopsOf10
    ) throws {
        var random = Seeded(first)
        var bytes = Data()
        for frame in first..<first + frames {
            let grain = (0..<64).flatMap { _ in
                withUnsafeBytes(of: random.next() & 0x1F1F_1F1F_1F1F_1F1F | 0x6060_6060_6060_6060, Array.init)
            }
            let bars = Data((0..<64).map { x in frame >> (x / 8) & 1 == 1 ? 255 : 0 })
            bytes.append(contentsOf: grain)
            for _ in 0..<40 { bytes.append(bars) }
        }
        let usual =
            "-c:v \(name.hasSuffix(".webm") ? "libvpx-vp9" : "libx264") -pix_fmt yuv420p -crf 14 -x265-params log-level=none"
        try ffmpeg(
            "-f rawvideo -pix_fmt gray -s 64x48 -r \(fps) -i - \(sound.map { "-i \($0)" } ?? "") \(usual) \(options) '\(name)'",
            input: bytes)
    }

    /// Runs a command of Bipack with `--report`.
    @discardableResult
    func report(_ words: String, sourceLocation: SourceLocation = #_sourceLocation) throws -> Report {
        try run("bipack \(words) --report report.json", sourceLocation: sourceLocation)
        return try JSONDecoder().decode(Report.self, from: read("report.json"))
    }

    /// A digest of each decoded frame, as it is stored.
    func digests(_ name: String, before: String = "") throws -> [String] {
        let table = try ffmpeg(
            "-xerror -noautorotate \(before) -i '\(name)' -map 0:v -fps_mode passthrough -f framemd5 -")
        return String(decoding: table, as: UTF8.self).split(separator: "\n").filter { $0.first != "#" }.map {
            String($0.suffix(32))
        }
    }

    /// The video's, in decoding order.
    func packets(_ name: String) throws -> [PacketTimes] {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        let listing = try run(
            "ffprobe -v error -select_streams v -show_entries packet=pts,dts,pts_time -of json '\(name)'")
        return try decoder.decode([String: [PacketTimes]].self, from: listing.data)["packets"] ?? []
    }

    /// When each frame shows, in seconds from the first.
    func times(_ name: String) throws -> [Double] {
        let times = try packets(name).compactMap { Double($0.ptsTime) }.sorted()
        return times.map { $0 - times[0] }
    }

    /// The left channel at 48 kHz, placed by its timestamps so that sample 0 plays with the first frame.
    func timedSamples(_ name: String) throws -> [Double] {
        let start = try packets(name).compactMap { Double($0.ptsTime) }.min() ?? 0
        let placing = "asetpts=PTS-\(start)/TB,aresample=48000:async=1:min_hard_comp=0.01:first_pts=0"
        return try ffmpeg("-copyts -i '\(name)' -af '\(placing),pan=mono|c0=c0' -f f32le -").withUnsafeBytes {
            $0.bindMemory(to: Float.self).map(Double.init)
        }
    }

    /// It decodes without a message, also in the FFmpeg that `OTHER_FFMPEG` names, its decoding times rise, and a
    /// seek lands on the right frame.
    func expectPlays(_ name: String, seekingTo frames: [Int] = [], sourceLocation: SourceLocation = #_sourceLocation)
        throws
    {
        let decoding = "-v warning -i '\(name)' -fps_mode passthrough -enc_time_base:v 1/90000 -f null -"
        let messages = try run("ffmpeg \(decoding) && ${OTHER_FFMPEG:-true} \(decoding)").errors
        #expect(
            messages.split(separator: "\n").allSatisfy { $0.contains("Guessed Channel") }, "\(messages)",
            sourceLocation: sourceLocation)
        let packets = try packets(name)
        let decodingTimes = packets.compactMap(\.dts)
        #expect(zip(decodingTimes, decodingTimes.dropFirst()).allSatisfy(<), sourceLocation: sourceLocation)
        #expect(packets.allSatisfy { $0.dts ?? .min <= $0.pts }, sourceLocation: sourceLocation)
        guard !frames.isEmpty else { return }
        let whole = try digests(name)
        let times = try times(name)
        for frame in frames {
            let found = try digests(name, before: "-ss \(max(0, times[frame] - 0.002))").first
            #expect(found == whole[frame], "seeking to frame \(frame)", sourceLocation: sourceLocation)
        }
    }
}

extension Raster {
    /// The root of the mean squared difference, in levels.
    func distance(to other: Raster) -> Double {
        let sum = zip(bytes, other.bytes).reduce(0) { $0 + (Int($1.0) - Int($1.1)) * (Int($1.0) - Int($1.1)) }
        return (Double(sum) / Double(bytes.count)).squareRoot()
    }
}
