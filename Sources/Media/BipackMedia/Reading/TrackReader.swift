import BipackCore

/// The pictures of a file that FFmpeg decodes: whole, upright, and of one shape from first to last.
final class TrackReader: PictureReader {
    private let path: String
    private let track: PictureTrack
    private let frames: FrameReader
    private let importer: PictureImporter
    private lazy var deinterlacer = Deinterlacer()
    /// The frames around the last one asked for. Deinterlacing asks for each three times.
    private var recent: [Int: Frame] = [:]
    private var wasInterlaced = false

    init(_ path: String, track: PictureTrack, threads: Int, warnings: Warnings) throws {
        self.path = path
        self.track = track
        frames = try FrameReader(path, track: track, threads: threads, warnings: warnings)
        importer = PictureImporter(track: track)
    }

    func picture(at number: Int) throws -> Picture {
        recent = recent.filter { abs($0.key - number) <= 1 && wasInterlaced }
        // The frames are read in order, since going back one means decoding from a key frame again.
        if wasInterlaced {
            _ = try frame(at: number - 1)
        }
        guard var whole = try frame(at: number) else { throw Problem.failed(path, "has no frame \(number)") }
        wasInterlaced = track.mayBeInterlaced && whole.isInterlaced
        if wasInterlaced {
            let before = try frame(at: number - 1)
            let after = try frame(at: number + 1)
            whole = try within(path) {
                try deinterlacer.picture(of: whole, number: number, before: before, after: after)
            }
        }
        return try imported(whole)
    }

    func onlyPicture(at number: Int) throws -> Picture {
        guard track.facts.kind == .video, let whole = try frames.keyFrame(at: number), !whole.isInterlaced else {
            return try picture(at: number)
        }
        return try imported(whole)
    }

    private func imported(_ whole: Frame) throws -> Picture {
        try within(path) { try importer.picture(of: track.aperture?.cropping(whole) ?? whole) }
    }

    private func frame(at number: Int) throws -> Frame? {
        guard (0..<track.facts.frames.count).contains(number) else { return nil }
        let frame = try recent[number] ?? track.cachedStill?.take() ?? frames.frame(at: number)
        recent[number] = frame
        return frame
    }
}
