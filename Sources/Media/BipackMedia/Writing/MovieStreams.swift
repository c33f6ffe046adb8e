import BipackCore

/// What a movie holds.
package struct MovieStreams {
    package enum Sound {
        case encoded(SoundEncoderSettings)
        case copied(SoundCopy)
    }

    /// How frames are encoded. Nil if none is.
    package var video: VideoTrack?
    /// Nil unless some of the video is copied.
    package var splice: (terms: Splice, times: SplicedTimes)?
    package var sound: Sound?
    /// When it was recorded, in ISO 8601.
    package var date: String?

    package init(video: VideoTrack?, sound: Sound?) {
        self.video = video
        self.sound = sound
    }
}
