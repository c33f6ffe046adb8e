import BipackCore
import FoundationEssentials

/// Finds the files that a timeline names by URLs, which often come from another machine. It fetches nothing.
final class MediaFinder {
    /// What to write as a `src`, and what is known of that file.
    struct Found {
        let name: String
        let facts: MediaFacts?
    }

    /// That of the timeline.
    let folder: String
    private let absoluteFolder: String
    private let files: any InterchangeFiles
    private var known: [String: Found] = [:]
    /// The names of those that are nowhere, by why.
    private(set) var missing: [(name: String, isRemote: Bool)] = []
    /// The names that stand for several files of the timeline, as when two camera cards number their clips alike.
    private(set) var shared: [String] = []
    private var pathsByName: [String: String] = [:]

    init(folder: String, files: any InterchangeFiles) {
        self.folder = folder
        self.files = files
        absoluteFolder = folder.absoluteFolder
    }

    static func url(ofFile path: String) -> String { URL(filePath: path, directoryHint: .notDirectory).absoluteString }

    func file(at url: String) -> Found {
        if let found = known[url] { return found }
        let found = look(for: url) { path in self.files.exists(path) }
        known[url] = found
        if let path = Self.paths(of: url).first?.resolved(in: absoluteFolder) {
            let other = pathsByName.updateValue(path, forKey: found.name)
            shared += other == nil || other == path ? [] : [found.name]
        }
        return found
    }

    func hasFile(named name: String) -> Bool { !name.contains("/") && files.exists(folder + name) }

    /// A run of numbered pictures, and the lowest number that is there.
    func pictures(_ run: OTIOMedia.Run) -> (name: String, lowestNumber: Int?) {
        let name = run.prefix + (run.digits > 0 ? "%0\(run.digits)d" : "%d") + run.suffix
        let lowest = { (pattern: String) -> Int? in
            let entries = (try? self.files.entries(ofFolder: pattern.folder)) ?? []
            return NumberedName(pattern)?.numbers(among: entries).first
        }
        let found = look(for: run.base.asFolder, adding: name) { lowest($0) != nil }
        return (found.name, lowest(found.name.resolved(in: folder)))
    }

    /// A file that a project named, from the folder that it was in when it was converted.
    func name(of written: String, in oldFolder: String) -> String {
        guard oldFolder != absoluteFolder, NumberedName(written) == nil else {
            return oldFolder == absoluteFolder ? written : name(ofPath: written.resolved(in: oldFolder))
        }
        let places = [written.resolved(in: oldFolder), written, written.fileName]
        return places.first { files.exists($0.resolved(in: folder)) }.map(name)
            ?? {
                missing.append((written, false))
                return written
            }()
    }

    /// - Parameter added: A plain name that follows the URL.
    private func look(for url: String, adding added: String = "", exists: (String) -> Bool) -> Found {
        let paths = Self.paths(of: url).map { $0 + added }
        let names = (paths.isEmpty ? [Self.decoded(String(url.prefix { $0 != "?" })) + added] : paths).map(\.fileName)
        if let path = (paths + paths.flatMap(Self.endings) + names).first(where: { exists($0.resolved(in: folder)) }) {
            let name = name(ofPath: path)
            return Found(name: name, facts: added.isEmpty ? try? files.facts(of: name.resolved(in: folder)) : nil)
        }
        // One that is not to be opened keeps its path, so that an export says why.
        let barred = paths.first.flatMap { files.isBarred($0.resolved(in: folder)) && $0.hasPrefix("/") ? $0 : nil }
        let name = paths.isEmpty ? url + added : barred ?? (paths[0].hasPrefix("/") ? names[0] : paths[0])
        missing.append((name, paths.isEmpty))
        return Found(name: name, facts: nil)
    }

    private func name(ofPath path: String) -> String {
        path.hasPrefix(absoluteFolder) ? String(path.dropFirst(absoluteFolder.count)) : path
    }

    /// A file's name with the last of its folders, the most first. Media is often moved with the folders that it is in.
    private static func endings(of path: String) -> [String] {
        let parts = path.split(separator: "/")
        return [4, 3, 2].filter { $0 < parts.count }.map { parts.suffix($0).joined(separator: "/") }
    }

    /// What a URL may mean on this machine, the likeliest first. None if it is of another scheme than `file`.
    private static func paths(of url: String) -> [String] {
        guard !url.utf8.contains(0) else { return [] }
        var path = url.replacing("\\", with: "/")
        let scheme = path.prefix { $0.isASCII && ($0.isLetter || $0.isNumber || "+.-".contains($0)) }
        let rest = path.dropFirst(scheme.count)
        let isFileURL = scheme.lowercased() == "file" && rest.hasPrefix(":")
        if isFileURL {
            // What follows two slashes is a host, such as localhost.
            path = String(rest.hasPrefix("://") ? rest.dropFirst(3).drop { $0 != "/" } : rest.dropFirst())
            path = path.isEmpty ? String(rest.dropFirst(3)) : path
        } else if scheme.count > 1, rest.hasPrefix("://") {
            return []
        } else if scheme.count == 1, rest.hasPrefix(":/") {
            // A drive of Windows.
            path = "/" + path
        }
        return isFileURL ? [decoded(path), path] : [path, decoded(path)]
    }

    /// Without its percent escapes. `URL` leaves them in if anything else needs one, as in many editors' URLs.
    private static func decoded(_ path: String) -> String {
        let parts = path.utf8.split(separator: UInt8(ascii: "%"), omittingEmptySubsequences: false)
        let bytes = parts.dropFirst().flatMap { part -> [UInt8] in
            let byte = UInt8(String(decoding: part.prefix(2), as: UTF8.self), radix: 16)
            guard let byte, byte != 0, part.count >= 2 else { return [UInt8(ascii: "%")] + part }
            return [byte] + part.dropFirst(2)
        }
        return String(decoding: parts[0] + bytes, as: UTF8.self)
    }
}
