import BipackCore

/// Uncompressed video. FFmpeg's own muxer copies every row on its way out, which costs as much as a simple composite.
package final class Y4MWriter: MediaWriter {
    private let file: FFmpegOutput

    package init(_ path: String, track: VideoTrack, staging: Staging) throws {
        file = try path == Container.standardOutput ? FFmpegOutput(nil) : staging.create(path, with: FFmpegOutput.init)
        let rate = track.rate.perSecond.forFFmpeg
        let size = "W\(track.size.width) H\(track.size.height)"
        let range = track.color.range == .full ? "FULL" : "LIMITED"
        let sampling = track.color.bitDepth > 8 ? "420p10" : "420mpeg2"
        try write("YUV4MPEG2 \(size) F\(rate.num):\(rate.den) Ip A1:1 C\(sampling) XCOLORRANGE=\(range)\n")
    }

    package func write(_ picture: Picture?, sound: [StereoSample]) throws {
        try write("FRAME\n")
        try withExtendedLifetime(picture) {
            for plane in picture?.planes ?? [] {
                let rowBytes = plane.size.width * (picture?.format.bytesPerSample ?? 1)
                let rowsAtOnce = plane.bytesPerRow == rowBytes ? plane.size.height : 1
                for y in stride(from: 0, to: plane.size.height, by: rowsAtOnce) {
                    try file.write(
                        UnsafeRawBufferPointer(
                            start: plane.base + y * plane.bytesPerRow, count: rowsAtOnce * rowBytes))
                }
            }
        }
    }

    package func finish() throws { try file.close() }

    private func write(_ text: String) throws { try Array(text.utf8).withUnsafeBytes(file.write) }
}
