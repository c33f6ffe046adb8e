import BipackCore
import BipackProject

/// The folder that the studio works in. Every name that the page sends goes through here.
struct Folder: Sendable {
    enum Kind: String, CaseIterable {
        case video, image, audio, subtitles, project, other

        init?(of name: String) {
            let listed = Self.allCases.first { $0.extensions.contains(name.fileExtension[...]) }
            guard let kind = name.namesStillPicture ? .image : listed else { return nil }
            self = kind
        }

        private var extensions: [Substring] {
            let list =
                switch self {
                case .video: "mp4 m4v mov mkv webm avi ts mts m2ts mpg mpeg mxf ogv 3gp flv wmv y4m ivf h264"
                case .image: "apng gif"
                case .audio: "mp3 m4a aac wav flac ogg oga opus caf aif aiff ac3 wma"
                case .subtitles: "srt vtt ass ssa"
                case .project: "json jsonc otio"
                case .other: "cube glsl frag ttf otf ttc woff woff2"
                }
            return list.split(separator: " ")
        }
    }

    /// The folder for the studio's drafts and its cache.
    static let hidden = ".bipack/"
    static let draftSuffix = ".draft"
    static let exports = "exports/"
    /// A larger file of JSON is not read to see whether it is a transcript.
    private static let largestTranscript = 32 << 20
    private static let mostListed = 2000
    private static let mostFolders = 500

    /// Empty, or with its last slash.
    let path: String
    let root: RootFolder
    /// Whether each file of JSON is a transcript, for as long as its status holds.
    private let transcripts = Locked<[String: (status: FileStatus, isTranscript: Bool)]>([:])

    init(path: String, root: RootFolder) {
        self.path = path
        self.root = root
    }

    /// The other way round from `file`.
    func name(of file: String) -> String { String(file.trimmingPrefix(path)) }

    /// By its extension, but JSON may be a project or a transcript.
    func kind(of name: String) -> Kind? {
        name.fileExtension == "json" && isTranscript(name) ? .subtitles : Kind(of: name)
    }

    /// The path of a file that may be read or written.
    func file(_ name: String) throws -> String {
        let file = try ValueFormat.fileName.value(of: .string(name), named: "file").resolved(in: path)
        try root.admit(file)
        return file
    }

    /// `stem.type`, or `stem-2.type` and so on if that is taken.
    func unusedName(_ stem: String, type: String, avoiding isTaken: (String) -> Bool = { _ in false }) -> String {
        let names = (1...).lazy.map { "\(stem)\($0 == 1 ? "" : "-\($0)").\(type)" }
        return names.first { FileStatus(of: path + $0) == nil && !isTaken($0) }!
    }

    /// The files that a project can use, the nearest first, and the projects beside them.
    ///
    /// - Parameter withVersions: Whether each has a text that changes when the file does.
    func listing(withVersions: Bool) -> JSON {
        var found = [JSON]()
        var folders = [""]
        var next = 0
        // A link to a folder may lead in a circle.
        var visited = Set([FileStatus(of: path + ".")?.identity])
        while next < min(folders.count, Self.mostFolders), found.count < Self.mostListed {
            let folder = folders[next]
            next += 1
            for name in (path + folder).folderEntries.filter({ !$0.hasPrefix(".") }).map({ folder + $0 }) {
                guard let status = (try? file(name)).flatMap(FileStatus.init(of:)) else { continue }
                if status.isFolder, visited.insert(status.identity).inserted {
                    folders.append(name + "/")
                } else if status.isRegular, let kind = kind(of: name), kind != .project || folder.isEmpty {
                    let version = "\(status.byteCount) \(status.changed.attoseconds)"
                    found.append(entry(name, kind).setting("version", withVersions ? .string(version) : nil))
                }
            }
        }
        return .array(found.prefix(Self.mostListed) + unsavedProjects.map { entry($0, .project) })
    }

    func entry(_ name: String, _ kind: Kind) -> JSON {
        let entry: JSON = ["name": .string(name), "kind": .string(kind.rawValue)]
        return entry.setting("isExport", name.hasPrefix(Self.exports) ? .bool(true) : nil)
    }

    /// Those that are only a draft.
    private var unsavedProjects: [String] {
        let drafts = ((try? file(Self.hidden))?.folderEntries ?? []).filter { $0.hasSuffix(Self.draftSuffix) }
        return drafts.map { String($0.dropLast(Self.draftSuffix.count)) }.filter { FileStatus(of: path + $0) == nil }
    }

    private func isTranscript(_ name: String) -> Bool {
        guard let file = try? file(name), let status = FileStatus(of: file), status.byteCount <= Self.largestTranscript
        else { return false }
        if let known = transcripts.withLock({ $0[name] }), known.status == status { return known.isTranscript }
        let read = try? CaptionFile(named: name, bytes: InputFile(file).readWhole(), warnings: Warnings())
        transcripts.withLock { $0[name] = (status, read != nil) }
        return read != nil
    }
}
