import BipackCore

extension JSON {
    /// A project or a layer with each name of a file in it changed.
    package func mappingFileNames(_ change: (String) -> String) -> JSON { mappingFileNames(key: "", path: "", change) }

    private func mappingFileNames(key: String, path: String, _ change: (String) -> String) -> JSON {
        switch self {
        case .string(let text):
            let isName = VariableSlot(key: key, path: path).isFile(text) && !(key == "plate" && text == "auto")
            return isName ? .string(change(text)) : self
        case .array(let elements):
            return .array(elements.map { $0.mappingFileNames(key: key, path: path, change) })
        case .object(let members) where key != "parameters":
            return .object(
                members.map {
                    Member($0.key, $0.value.mappingFileNames(key: $0.key, path: "\(path).\($0.key)", change))
                })
        default:
            return self
        }
    }

    /// A project whose relative file names, which counted from one folder, count from another.
    package func movingFileNames(from old: String, to new: String) -> JSON {
        let folders = [old, new].map(\.absoluteFolder)
        guard folders[0] != folders[1] else { return self }
        return mappingFileNames {
            $0.hasPrefix("/") || $0.contains("://") ? $0 : (folders[0] + $0).relative(to: folders[1])
        }
    }
}

extension String {
    /// This folder from the root of the file system, with its last slash. It need not exist yet.
    var absoluteFolder: String {
        ((isEmpty ? "." : self).realPath ?? resolved(in: ".".realPath?.asFolder ?? "")).asFolder
    }

    /// An absolute path, as seen from an absolute folder.
    func relative(to folder: String) -> String {
        let own = split(separator: "/")
        let base = folder.split(separator: "/")
        let shared = zip(own.dropLast(), base).prefix(while: ==).count
        return (repeatElement("..", count: base.count - shared) + own.dropFirst(shared)).joined(separator: "/")
    }
}
