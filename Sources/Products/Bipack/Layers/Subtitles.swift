/// Timed text: SubRip, WebVTT, ASS, SSA, a transcript in JSON, or cues of its own.
public struct Subtitles: TextLayer, Hashable {
    /// A text and its time.
    public struct Cue: ProjectValueReadable, Hashable {
        /// How the project file writes it.
        public internal(set) var projectValue: ProjectValue

        /// From what a project file has.
        public init(projectValue: ProjectValue) { self.projectValue = projectValue }

        /// The text is plain, and never markup.
        public init(_ text: String, from start: MediaTime, to end: MediaTime) {
            projectValue = ProjectValue(keys: ["text": ProjectValue(text), "start": start, "end": end])
        }
    }

    /// The layer as the project file writes it.
    public var keys: ProjectValue

    /// `sourceStart` is the time of the file at which the layer starts.
    public init(_ file: String, sourceStart: MediaTime? = nil) {
        keys = ProjectValue(keys: [
            "type": ProjectValue("subtitles"), "src": ProjectValue(file), "sourceStart": sourceStart,
        ])
    }

    /// With cues in place of a file.
    public init(cues: [Cue]) { keys = ["type": "subtitles", "cues": ProjectValue(list: cues)] }

    /// Makes it a subtitle track of the file, which is not drawn. The language is a code such as `en` or `deu`.
    public func asTrack(language: String? = nil) -> Subtitles {
        with(["burn": ProjectValue(false), "language": language.map { ProjectValue($0) }])
    }

    /// Shows the file's italics, bold, colours and cue positions.
    public func obeyTags(_ obeys: Bool = true) -> Subtitles { with(["tags": ProjectValue(obeys ? "obey" : "ignore")]) }

    /// Lights the word that is being spoken or, with `keep`, all that have been on its page. With nothing else given,
    /// it turns yellow.
    public func highlight(color: CSSColor? = nil, background: CSSColor? = nil, scale: Double? = nil, keep: Bool = false)
        -> Subtitles
    {
        let keeps = keep ? ProjectValue(true) : nil
        return with([
            "highlight": ProjectValue(keys: ["color": color, "background": background, "scale": scale, "keep": keeps])
        ])
    }
}
