import BipackCore

/// Reads the pictures of a file forwards or backwards.
///
/// A codec only decodes forwards. So for a reversed clip, the frames that lead up to the wanted one are kept, as many as
/// fit a budget. A GOP that is longer than that is decoded from its key frame several times.
package final class TwoWayReader {
    /// 64 frames of 1080p.
    private static let mostBytes = 200_000_000
    /// While it plays backwards, each seek serves at least this many frames, however short the GOPs are.
    private static let framesPerSeek = 16

    private let file: MediaFile
    private let reader: any PictureReader
    private lazy var keyFrames = file.keyFrames
    /// The frames from `first` up to the one that was last asked for.
    private var kept: [Picture] = []
    private var first = 0

    package init(_ file: MediaFile, threads: Int, warnings: Warnings) throws {
        self.file = file
        reader = try file.pictures(threads: threads, warnings: warnings)
    }

    /// - Parameter isReversed: Whether the frames before it will be wanted next.
    package func picture(at number: Int, drawnSize: PixelSize?, isReversed: Bool) throws -> Picture {
        guard isReversed, drawnSize == nil else {
            kept = []
            return try reader.picture(at: number, drawnSize: drawnSize)
        }
        if !kept.indices.contains(number - first) {
            try decode(upTo: number)
        }
        kept.removeLast(first + kept.count - 1 - number)
        return kept[number - first]
    }

    private func decode(upTo number: Int) throws {
        let isPlaying = !kept.isEmpty && (first - Self.framesPerSeek..<first).contains(number)
        let wanted = isPlaying ? number + 1 - Self.framesPerSeek : number
        let key = keyFrames.prefix(keyFrames.countOfLeading { $0 <= wanted }).last ?? 0
        kept = []
        first = max(key, number + 1 - capacity)
        kept = try (first...number).map { try reader.picture(at: $0) }
    }

    private var capacity: Int {
        guard let facts = file.facts.picture else { return 1 }
        let samples = (0..<facts.format.planeCount).map {
            facts.format.grid(ofPlane: $0).sampleCount(in: facts.pixels).area
        }
        // FFmpeg's own record of a frame counts too, which matters for small ones.
        let bytes = max(1 << 18, samples.reduce(0, +) * facts.format.bytesPerSample)
        return max(1, Self.mostBytes / bytes)
    }
}
