/// A layer that may have sound.
public protocol SoundLayer: ProjectLayer {}

extension SoundLayer {
    /// A linear gain. On a group it scales all that is inside.
    public func volume(_ gain: Animated<Double>) -> Self { with(["volume": gain]) }
    /// The same, without change.
    @_disfavoredOverload
    public func volume(_ gain: Double) -> Self { with(["volume": gain]) }

    /// From −1, which silences the right channel, to 1, which silences the left.
    public func pan(_ side: Animated<Double>) -> Self { with(["pan": side]) }

    /// The same, without change.
    @_disfavoredOverload
    public func pan(_ side: Double) -> Self { with(["pan": side]) }

    /// Adds an effect after those that it has. On a group it acts on the sum of all that is inside.
    public func audioEffect(_ effect: AudioEffect) -> Self {
        with(["audioEffects": ProjectValue(elements: (keys["audioEffects"]?.elements ?? []) + [effect.projectValue])])
    }

    /// Lowers it by a factor while other layers are heard: those with these ids, or else all that do not duck.
    public func duck(_ gain: Double, under ids: [String]? = nil) -> Self {
        guard let ids else { return with(["duck": gain]) }
        return with([
            "duck": ProjectValue(keys: ["gain": gain, "under": ProjectValue(list: ids.map { ProjectValue($0) })])
        ])
    }
}

/// A layer that plays a stretch of a file.
public protocol ClipLayer: SoundLayer {}

extension ClipLayer {
    /// The stretch of the file that plays.
    public func source(from start: MediaTime? = nil, to end: MediaTime? = nil) -> Self {
        with(["sourceStart": start, "sourceEnd": end])
    }

    /// The pitch is kept. 0 freezes the first frame of its stretch.
    public func speed(_ factor: Double) -> Self { with(["speed": factor]) }
    /// A speed ramp.
    @_disfavoredOverload
    public func speed(_ factor: Animated<Double>) -> Self { with(["speed": factor]) }
    /// Plays its stretch from the last frame to the first, and its sound backwards.
    public func reverse(_ isReversed: Bool = true) -> Self { with(["reverse": ProjectValue(isReversed)]) }
    /// Plays this sound track of the file, counted from 0, and not the default one.
    public func audioTrack(_ number: Int) -> Self { with(["audioTrack": Double(number)]) }

    /// Plays the sum of all the file's sound tracks.
    public func allAudioTracks() -> Self { with(["audioTrack": ProjectValue("all")]) }

    /// Brings its stretch to this many LUFS, before its effects and its volume.
    public func loudness(_ target: Double) -> Self { with(["loudness": target]) }

    /// Repeats its stretch until its parent ends.
    public func loop(_ loops: Bool = true) -> Self { with(["loop": ProjectValue(loops)]) }
}
