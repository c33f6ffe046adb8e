import BipackCore

/// The name of a cache entry, and the files that the entry is made from.
struct CacheKey {
    let digest: String
    /// The digest of each path.
    let files: [String: String]
}

/// An entry keeps the warnings about its files, so that an export which reuses it gives them too.
extension CacheKey {
    /// A record is the file's digest, the cause and the advice, with zeros between.
    ///
    /// - Parameter remark: A warning that is about no file. Its record is its text alone.
    func records(of warnings: Warnings, remark: String?) -> [[UInt8]] {
        let texts = warnings.all.compactMap { warning in
            warning.subjects.first.flatMap { files[$0] }.map { "\($0)\0\(warning.cause)\0\(warning.advice ?? "")" }
        }
        return (texts + [remark].compactMap { $0 }).map { Array($0.utf8) }
    }

    func repeatWarning(_ record: [UInt8], to warnings: Warnings) {
        let parts = record.split(separator: 0).map { String(decoding: $0, as: UTF8.self) }
        guard parts.count > 1 else { return warnings.add(nil, parts.joined()) }
        guard let path = files.filter({ $0.value == parts[0] }).keys.min() else { return }
        warnings.add(path, parts[1], advice: parts.dropFirst(2).first)
    }
}
