import Foundation
import Testing

/// The rules about imports that the compilers do not check. `docs/architecture.md` gives the reasons.
struct ImportTests {
    private static let sources = URL(filePath: #filePath).appending(path: "../../../../Sources").standardized

    /// Each file below a folder, by its path from there, with what it imports.
    private func imports(in folder: String, type: String, matching pattern: Regex<(Substring, Substring)>) throws
        -> [String: [String]]
    {
        let base = Self.sources.appending(path: folder)
        let paths = try FileManager.default.subpathsOfDirectory(atPath: base.path).filter { $0.hasSuffix(type) }
        try #require(paths.count > 10)
        return try Dictionary(
            uniqueKeysWithValues: paths.map { path in
                let text = try String(contentsOf: base.appending(path: path), encoding: .utf8)
                return (path, text.matches(of: pattern).map { String($0.1) })
            })
    }

    private func files(in folder: String, importing module: String) throws -> [String] {
        try imports(in: folder, type: ".swift", matching: /(?m)^import (\w+)/).filter { $1.contains(module) }.map(\.key)
    }

    @Test func theProgramDoesNotImportTheEngine() throws {
        #expect(try files(in: "Products/BipackCLI", importing: "BipackEngine") == [])
    }

    @Test func onlyFilesThatCallTheSystemImportGlibc() throws {
        let others = try files(in: "", importing: "Glibc").filter { !$0.hasPrefix("Model/BipackCore/System/") }
        let names = others.map { URL(filePath: $0).lastPathComponent }.sorted()
        #expect(names == ["HTTPServer.swift", "Interruption.swift", "Subprocess.swift", "Terminal.swift"])
    }

    @Test func thePageHasNoImportCycle() throws {
        let written = try imports(in: "Products/BipackStudio/Page", type: ".js", matching: /from "(\.[^"]+\.js)";/)
        var left = Dictionary(
            uniqueKeysWithValues: written.map { path, names in
                ("/" + path, names.map { URL(filePath: "/\(path)/../\($0)").standardized.path })
            })
        #expect(left["/main.js"]?.contains("/core/api.js") == true)
        // What remains after taking away, again and again, the modules that import nothing is a cycle or leads to one.
        while let leaf = left.first(where: { $1.allSatisfy { left[$0] == nil } }) {
            left[leaf.key] = nil
        }
        #expect(left.keys.sorted() == [])
    }
}
