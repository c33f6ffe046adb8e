import BipackCore

/// Where an export's frames go, in order.
package protocol MediaWriter: AnyObject {
    /// One frame's picture and the sound that plays with it. Writing them together keeps the streams in step.
    func write(_ picture: Picture?, sound: [StereoSample]) throws
    func finish() throws
}

/// One file of video, sound or both.
package final class MovieWriter: MediaWriter {
    private let muxer: Muxer
    private let video: VideoEncoder?
    private let sound: SoundEncoder?

    package init(
        _ path: String, container: Container, video: VideoTrack?, sound: SoundRecipe?, staging: Staging
    ) throws {
        let muxer = try Muxer(format: container.muxer)
        self.muxer = muxer
        self.video = try video.map { try VideoEncoder($0, flags: muxer.encoderFlags) }
        self.sound = try sound.map { try SoundEncoder($0, flags: muxer.encoderFlags) }
        if let encoder = self.video?.encoder {
            try muxer.addStream(for: encoder, tag: video?.recipe.tag)
        }
        if let encoder = self.sound?.encoder {
            try muxer.addStream(for: encoder)
        }
        try muxer.begin(staging.create(path, with: OutputFile.init), options: container.muxerOptions)
    }

    package func write(_ picture: Picture?, sound samples: [StereoSample]) throws {
        try encode(picture, samples)
    }

    package func finish() throws {
        try encode(nil, nil)
        try muxer.finish()
    }

    private func encode(_ picture: Picture?, _ samples: [StereoSample]?) throws {
        if let video {
            try muxer.write(video.encode(picture), from: video.encoder)
        }
        if let sound {
            try muxer.write(sound.encode(samples), from: sound.encoder)
        }
    }
}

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
            let file = try staging.create(path(written), with: OutputFile.init)
            try file.write(UnsafeRawBufferPointer(start: packet.raw.pointee.data, count: Int(packet.raw.pointee.size)))
            try file.close()
            written += 1
        }
    }

    package func finish() throws { try write(nil, sound: []) }
}
