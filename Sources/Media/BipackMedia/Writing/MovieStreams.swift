import BipackCore

/// What a movie holds.
package struct MovieStreams {
    package enum Sound {
        case encoded(SoundEncoderSettings)
        case copied(SoundCopy)
    }

    /// A video stream of which some is copied.
    package struct CopiedVideo {
        let splice: Splice
        let times: SplicedTimes
        /// Of the whole stream.
        let frameCount: Int
        /// About how much is copied.
        package let byteCount: Int

        package var hasDolbyVision: Bool { splice.format.dolbyVision != nil }
        package var isProRes: Bool { splice.format.codec == .prores }

        package init(splice: Splice, times: SplicedTimes, frameCount: Int, byteCount: Int) {
            self.splice = splice
            self.times = times
            self.frameCount = frameCount
            self.byteCount = byteCount
        }
    }

    /// How frames are encoded. Nil if none is.
    package var video: VideoTrack?
    package var copiedVideo: CopiedVideo?
    package var sound: Sound?
    package var hdr = HDRMetadata()
    /// What the container cannot hold of them is left out.
    package var annotations = Annotations()
    /// When it was recorded, in ISO 8601.
    package var date: String?
    /// Whether copied sound is read on a thread of its own.
    package var isThreaded = false

    package init(video: VideoTrack?, sound: Sound?) {
        self.video = video
        self.sound = sound
    }
}
