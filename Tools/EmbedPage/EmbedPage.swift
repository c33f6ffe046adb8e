import Foundation
import PackagePlugin

/// Builds the files of a target's `Page` folder into it, as `pageFiles`. SwiftPM's own embedding writes every byte as
/// a literal, which takes minutes to compile.
@main
struct EmbedPage: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
        let page = target.directoryURL.appending(path: "Page")
        let names = try FileManager.default.subpathsOfDirectory(atPath: page.path).sorted().filter {
            ["html", "css", "js", "svg"].contains(URL(filePath: $0).pathExtension)
        }
        let script = context.package.directoryURL.appending(path: "Tools/EmbedPage/embed")
        let output = context.pluginWorkDirectoryURL.appending(path: "PageFiles.swift")
        return [
            .buildCommand(
                displayName: "Embedding the studio's page", executable: URL(filePath: "/bin/sh"),
                arguments: [script.path, output.path, page.path] + names,
                inputFiles: names.map { page.appending(path: $0) } + [script], outputFiles: [output])
        ]
    }
}
