import BipackCore
import BipackProject
import BipackText

/// What one export, player or command shares between its threads: its files, its fonts, its warnings and its
/// cancellation.
package final class JobResources: Sendable {
    package let warnings: Warnings
    package let cancellation = Cancellation()
    package let media: MediaLibrary
    package let sounds: FileSounds
    let files: FileAccess
    let typesetter: Typesetter
    let scripts: ScriptPainter
    private let sampler: FrameSampler

    /// - Parameter root: If there is one, no file outside it is opened.
    package init(warnings: Warnings = Warnings(), root: RootFolder? = nil) {
        self.warnings = warnings
        files = FileAccess(root: root)
        media = MediaLibrary(files: files, warnings: warnings, cancellation: cancellation)
        sounds = FileSounds(media: media, warnings: warnings, cancellation: cancellation)
        sampler = FrameSampler(media: media, warnings: warnings)
        typesetter = Typesetter(warnings: warnings)
        scripts = ScriptPainter(warnings: warnings)
    }
}

extension JobResources: SourceInspector, InterchangeFiles {
    package func isBarred(_ path: String) -> Bool { files.isBarred(path) }
    package func expect(_ files: [String]) { media.scan(files) }
    package func facts(of file: String) throws -> MediaFacts { try media.file(file).facts }
    package func entries(ofFolder folder: String) throws -> [String] { try files.entries(ofFolder: folder) }
    package func contents(of file: String) throws -> [UInt8] { try files.contents(of: file) }
    package func sampledFrames(of file: String, in space: ColorSpace) throws -> [SampledFrame] {
        try sampler.samples(of: file, in: space)
    }

    package func measurer(for text: TextBlock) throws -> any TextMeasurer {
        try text.fonts.compactMap(\.file).forEach(files.register)
        try typesetter.check(text)
        return typesetter
    }

    package func script(in file: String) throws -> SubtitleScript {
        try scripts.load(file, text: DecodedText(contents(of: file)).text)
    }
}
