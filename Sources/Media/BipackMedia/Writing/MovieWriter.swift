import BipackCore

/// One file of video, sound or both.
package final class MovieWriter: MediaWriter {
    let muxer: Muxer
    let video: VideoEncoder?
    let sound: SoundEncoder?
    private let container: Container

    package init(_ container: Container, video: VideoTrack?, sound: SoundRecipe?) throws {
        let muxer = try Muxer(format: container.muxer)
        self.muxer = muxer
        self.container = container
        self.video = try video.map { try VideoEncoder($0, flags: muxer.encoderFlags) }
        self.sound = try sound.map { try SoundEncoder($0, flags: muxer.encoderFlags) }
        if let encoder = self.video?.encoder {
            try muxer.addStream(for: encoder, tag: video?.recipe.tag)
        }
        if let encoder = self.sound?.encoder {
            try muxer.addStream(for: encoder)
        }
    }

    package func begin(_ path: String, staging: Staging) throws {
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
