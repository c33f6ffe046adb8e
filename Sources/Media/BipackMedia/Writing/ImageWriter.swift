import BipackCore

/// A picture file for each frame.
package final class ImageWriter: MediaWriter {
    private let video: VideoEncoder
    private let path: (_ frame: Int) -> String
    private let staging: Staging
    private var written = 0

    package init(_ track: VideoTrack, staging: Staging, path: @escaping (_ frame: Int) -> String) throws {
        video = try VideoEncoder(track)
        self.path = path
        self.staging = staging
    }

    package func write(_ picture: Picture?, sound: [StereoSample]) throws {
        for packet in try video.encode(picture) {
            let file = try staging.create(path(written), with: FFmpegOutput.init)
            try file.write(UnsafeRawBufferPointer(packet.bytes))
            try file.close()
            written += 1
        }
    }

    package func finish() throws { try write(nil, sound: []) }
}
