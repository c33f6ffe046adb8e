import BipackCore
import CFFmpeg

/// The streams of an animated AVIF. Its alpha is a second track, which FFmpeg does not join to the first.
struct AVIFSequence {
    let color: Demuxer.Stream
    let alpha: Demuxer.Stream?
    let isPremultiplied: Bool

    /// Nil for any other file.
    init?(of demuxer: Demuxer) {
        guard demuxer.isIndexed, demuxer.file.bytes(8, at: 4).elementsEqual("ftypavis".utf8) else { return nil }
        let tracks = MP4Boxes(file: demuxer.file).trackReferences
        let video = demuxer.streams.filter { $0.isVideo }
        // Newer versions of FFmpeg list the file's stills first, under the same ids.
        let streams = { (isAuxiliary: Bool) in
            tracks.filter { $0.types.contains("auxl") == isAuxiliary }.compactMap { track in
                video.last { $0.pointee.id == track.id }
            }
        }
        guard let color = streams(false).first else { return nil }
        self.color = color
        alpha = streams(true).first
        isPremultiplied = tracks.contains { $0.types.contains("prem") }
    }
}
