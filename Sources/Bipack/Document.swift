import BipackCore
import BipackProject

/// A project's JSON, with where it came from.
package struct Document {
    package let json: JSON
    /// The name that problems are reported under; nil for a project that was built in memory.
    package private(set) var name: String?
    /// The file that it was read from.
    private var path: String?

    /// A project whose paths are relative to the current folder.
    package init(_ json: JSON) {
        self.json = json
    }

    /// Reads a project file, or standard input for `-`. A media file stands for a project of that one layer.
    package init(at path: String, library: MediaLibrary) throws {
        let file = try path == "-" ? InputFile.standardInput() : InputFile(path, allowsPipe: true)
        guard try path == "-" || !file.status.isRegular || Self.isProject(path) else {
            self.init(["layers": [try Self.layer(showing: path, library: library)]])
            return
        }
        guard let text = String(unicodeFile: try file.readWhole()) else {
            throw Problem.invalid(file.name, "is not Unicode text", advice: "save the project as UTF-8")
        }
        self.init(try within(file.name) { try JSON(parsing: text) })
        name = file.name
        self.path = path != "-" && file.status.isRegular ? path : nil
    }

    /// The layer that a media file is by itself.
    package static func layer(showing path: String, library: MediaLibrary) throws -> JSON {
        let type: JSON =
            switch try library.facts(of: path).picture?.kind {
            case .still: "image"
            case .video, .animatedImage: "video"
            case nil: "audio"
            }
        return ["type": type, "src": .string(path)]
    }

    /// Checks the project and its files, and throws every problem of both.
    ///
    /// - Parameter drawnAt: The time of the one picture that is wanted, if that is all.
    package func prepare(drawnAt: Time = .zero, scale: Double = 1, library: MediaLibrary) throws -> Composition {
        try within(name) {
            var problems = Problems()
            let project = Project(json, problems: &problems)
            let timeline = problems.attempt {
                try project.prepare(in: path?.folder ?? "", drawnAt: drawnAt, scale: scale, with: library)
            }
            guard let timeline, problems.all.isEmpty else { throw problems }
            return Composition(
                timeline: timeline, library: library, inputs: timeline.files.union(path.map { [$0] } ?? []))
        }
    }

    private static func isProject(_ path: String) throws -> Bool {
        guard path.fileExtension != "json", path.fileExtension != "jsonc" else { return true }
        // Byte order marks and the zeros of UTF-16 are passed over with the blanks.
        let blanks: Set<UInt8> = [0, 9, 10, 13, 32, 0xEF, 0xBB, 0xBF, 0xFE, 0xFF]
        let start = try InputFile(path).read(upTo: 256).filter { !blanks.contains($0) }
        return ["{\"", "{/", "{}", "//", "/*"].contains { start.starts(with: $0.utf8) }
    }
}

/// A project that is ready to be drawn or exported.
package struct Composition {
    package let timeline: Timeline
    let library: MediaLibrary
    /// The files that an export must not overwrite.
    let inputs: Set<String>
}
