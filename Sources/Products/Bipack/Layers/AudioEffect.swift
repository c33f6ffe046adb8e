/// A change of a layer's sound. Frequencies are in hertz, levels and gains in decibels, and times in seconds.
public struct AudioEffect: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public internal(set) var projectValue: ProjectValue

    /// As the project file names it, such as `highpass`.
    public var type: String? { projectValue["type"]?.text }

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// Removes what lies below a frequency, such as rumble.
    public static func highpass(frequency: Double) -> AudioEffect { AudioEffect("highpass", ["frequency": frequency]) }

    /// Removes what lies above a frequency.
    public static func lowpass(frequency: Double) -> AudioEffect { AudioEffect("lowpass", ["frequency": frequency]) }

    /// Raises or lowers a band, which is narrower for a higher `q`.
    public static func equalizer(frequency: Double, gain: Double, q: Double? = nil) -> AudioEffect {
        AudioEffect("equalizer", ["frequency": frequency, "gain": gain, "q": q])
    }

    /// Lowers what is louder than the threshold, and then raises all by `makeup`.
    public static func compressor(
        threshold: Double? = nil, ratio: Double? = nil, attack: Double? = nil, release: Double? = nil,
        makeup: Double? = nil
    ) -> AudioEffect {
        AudioEffect(
            "compressor",
            ["threshold": threshold, "ratio": ratio, "attack": attack, "release": release, "makeup": makeup])
    }

    /// Lowers steady hiss, by an amount from 0 to 1.
    public static func denoise(amount: Double? = nil) -> AudioEffect { AudioEffect("denoise", ["amount": amount]) }

    private init(_ type: ProjectValue, _ settings: KeyValuePairs<String, (any ProjectValueConvertible)?>) {
        projectValue = ProjectValue(keys: ["type": type]).with(settings)
    }
}
