/// A layer that may have sound.
public protocol SoundLayer: ProjectLayer {}

extension SoundLayer {
    /// Adds an effect after those that it has. On a group it acts on the sum of all that is inside.
    public func audioEffect(_ effect: AudioEffect) -> Self {
        with(["audioEffects": (audioEffects ?? []) + [effect]])
    }

    /// Lowers it by a factor while other layers are heard: those with these ids, or else all that do not duck.
    public func duck(_ gain: Double, under ids: [String]? = nil) -> Self {
        ids == nil ? with(["duck": gain]) : duck(DuckSettings(gain: gain, under: ids))
    }
}

/// A layer that plays a stretch of a file.
public protocol ClipLayer: SoundLayer {}

extension ClipLayer {
    /// The stretch of the file that plays.
    public func source(from start: MediaTime? = nil, to end: MediaTime? = nil) -> Self {
        with(["sourceStart": start, "sourceEnd": end])
    }

    /// Plays this sound track of the file, counted from 0, and not the default one.
    public func audioTrack(_ number: Int) -> Self { audioTrack(.number(number)) }

    /// Plays the sum of all the file's sound tracks.
    public func allAudioTracks() -> Self { audioTrack(.all) }
}
