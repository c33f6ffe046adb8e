import BipackCore
import BipackEngine
import BipackProject

/// A file that is on its way from the page into the folder. It replaces nothing, and leaves nothing unless it is whole.
final class Upload {
    static let limit = 8 << 30
    /// So that two uploads of one name cannot both find it free.
    private static let naming = Locked(Set<String>())

    private let staging = Staging()
    private let name: String
    private let kind: Folder.Kind
    private let folder: Folder
    private let file: OutputFile
    private let temporary: String

    init(named asked: String, into folder: Folder, cancellation: Cancellation) throws {
        let safe = String(asked.asFileName.drop { $0 == "." })
        guard let kind = Folder.Kind(of: safe) else {
            throw Problem.invalid(asked, "is not a kind of file that a project can use")
        }
        self.kind = kind
        self.folder = folder
        let name = Self.naming.withLock { taken in
            let name = folder.unusedName(safe.stem, type: safe.fileExtension, avoiding: taken.contains)
            taken.insert(name)
            return name
        }
        self.name = name
        do {
            (file, temporary) = try within(name) { [staging] in
                try staging.create(folder.file(name)) { (try OutputFile($0), $0) }
            }
        } catch {
            Self.release(name)
            throw error
        }
        cancellation.onCancel(staging.discard)
    }

    deinit {
        staging.discard()
        Self.release(name)
    }

    func take(_ bytes: UnsafeRawBufferPointer) throws { try within(name) { try file.write(bytes) } }

    func finish() throws -> JSON {
        try within(name) {
            try file.flush()
            guard ![.video, .image, .audio].contains(kind) || (try? JobResources().facts(of: temporary)) != nil else {
                throw Problem.invalid(nil, "is not a video, picture or sound that Bipack can read")
            }
            guard FileStatus(of: temporary.folder + name) == nil else {
                throw Problem.failed(nil, "has been made by another program meanwhile", advice: "drop the file again")
            }
            try staging.commit()
        }
        return folder.entry(name, folder.kind(of: name) ?? kind)
    }

    private static func release(_ name: String) { naming.withLock { _ = $0.remove(name) } }
}
