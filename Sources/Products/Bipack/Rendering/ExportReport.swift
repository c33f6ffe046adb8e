import BipackEngine

/// What an export did.
public struct ExportReport: Hashable, Sendable {
    /// How the sound came into the output.
    public struct Sound: Hashable, Sendable {
        /// It is a source's own, as that file has it.
        public static let copied = Sound(name: "copied")
        /// It was mixed and encoded.
        public static let encoded = Sound(name: "encoded")

        package let name: String
    }

    /// The frames that were taken from a source without being decoded.
    public let copiedFrames: Int
    /// The frames that were found in the cache.
    public let cachedFrames: Int
    /// The frames that were drawn and encoded.
    public let encodedFrames: Int
    /// Nil if the output has no sound.
    public let sound: Sound?
    /// Why `copiesUntouched` copied no frame. Nil if it copied some, or was not set. Its wording may change.
    public let reason: String?
    /// Everything that was guessed or skipped.
    public let warnings: [Diagnostic]

    init(_ outcome: Export.Outcome, warnings: [Diagnostic]) {
        copiedFrames = outcome.frames.copied
        cachedFrames = outcome.frames.cached
        encodedFrames = outcome.frames.encoded
        sound = outcome.isSoundCopied.map { $0 ? .copied : .encoded }
        reason = outcome.reason
        self.warnings = warnings
    }
}
