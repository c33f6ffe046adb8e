import BipackCore

/// A track whose luma is the alpha of another's pictures.
struct AlphaTrack: Sendable {
    let track: PictureTrack
    let isPremultiplied: Bool

    func applied(to color: PictureFormat) -> PictureFormat {
        var format = color
        format.hasAlpha = true
        format.isPremultiplied = isPremultiplied
        return format
    }
}

/// Reads a picture and its alpha from two tracks.
final class AlphaJoiner: PictureReader {
    private let path: String
    private let track: AlphaTrack
    private let colors: any PictureReader
    private let alphas: TrackReader

    init(_ colors: any PictureReader, with track: AlphaTrack, of path: String, warnings: Warnings) throws {
        self.path = path
        self.track = track
        self.colors = colors
        alphas = try TrackReader(path, track: track.track, threads: 1, warnings: warnings)
    }

    func picture(at number: Int) throws -> Picture {
        let color = try colors.picture(at: number)
        let alpha = try alphas.picture(at: min(number, track.track.facts.frames.count - 1))
        guard alpha.size == color.size, alpha.format.bitDepth == color.format.bitDepth, !color.format.hasAlpha else {
            throw Problem.failed(path, "is damaged: its alpha does not fit its pictures")
        }
        return Picture(
            format: track.applied(to: color.format), planes: color.planes + alpha.planes.prefix(1),
            owner: Locked([color, alpha]))
    }
}
