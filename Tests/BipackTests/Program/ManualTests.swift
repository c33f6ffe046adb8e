import BipackProject
import Foundation
import Testing

@testable import BipackCLI

/// The manual is true: its generated pages are current, its links lead somewhere, and its examples run.
struct ManualTests {
    private struct Block {
        let language: Substring
        /// The file that it is to be saved as.
        let name: Substring?
        let text: String
    }

    private static let root = FormatTests.repository + "/"
    private static let pages =
        ["README.md", "CONTRIBUTING.md"]
        + (root + "docs").folderEntries.filter { $0.hasSuffix(".md") }.map { "docs/" + $0 }

    private static func text(_ path: String) throws -> String {
        try String(contentsOfFile: root + path, encoding: .utf8)
    }

    private static func blocks(in page: String) throws -> [Block] {
        try text(page).matches(of: /\n```(\w*) ?(\S*)\n([\s\S]*?\n)```/).map {
            Block(language: $0.1, name: $0.2.isEmpty ? nil : $0.2, text: String($0.3))
        }
    }

    @Test(arguments: [
        ("docs/effects.md", "effects --markdown"), ("docs/commands.md", "manual --markdown"),
        ("Sources/Products/Bipack/Layers/Catalogue.swift", "effects --swift"),
        ("Sources/Products/Bipack/Layers/Keys.swift", "schema --swift"),
    ])
    func aGeneratedFileIsCurrent(path: String, words: String) throws {
        let isCurrent = try Workspace().run("bipack \(words)").text == Self.text(path)
        #expect(isCurrent, "run make docs")
    }

    @Test func everyPublicSymbolHasADocComment() throws {
        let folder = "Sources/Products/Bipack/"
        for path in try FileManager.default.subpathsOfDirectory(atPath: Self.root + folder)
        where path.hasSuffix(".swift") {
            let lines = try Self.text(folder + path).lines.map(\.trimmed).filter {
                !$0.hasPrefix("@") || $0.contains("public ")
            }
            let bare = zip(lines, lines.dropFirst()).filter { $1.hasPrefix("public ") && !$0.hasPrefix("///") }
            #expect(bare.map(\.1) == [], "\(path)")
        }
        #expect(try !Self.text(folder + "Layers/Keys.swift").contains("/// The key `"), "a key has no summary")
    }

    @Test func everyKeyOfALayerIsInTheManual() throws {
        let page = try Self.text("docs/project-file.md")
        #expect(layerKeys.filter { !page.contains("`\($0)`") } == [])
    }

    @Test(arguments: pages)
    func everyLinkLeadsSomewhere(page: String) throws {
        for link in try Self.text(page).matches(of: /\]\(([^):#]*)#?([^):]*)\)/) {
            let target = link.1.isEmpty ? page : page.folder + link.1
            try #require(FileManager.default.fileExists(atPath: Self.root + target), "\(target)")
            guard !link.2.isEmpty else { continue }
            let headings = try Self.text(target).matches(of: /\n#+ (.*)/).map {
                $0.1.lowercased().replacing(" ", with: "-")
            }
            #expect(headings.contains(String(link.2)), "\(target)#\(link.2)")
        }
    }

    /// They are compiled, and CI runs the snippets.
    @Test(arguments: pages)
    func swiftExamplesArePartOfTheSource(page: String) throws {
        let files =
            (Self.root + "Snippets").folderEntries.map { "Snippets/" + $0 } + [
                "Sources/Model/BipackEffects/Effects/Invert.swift"
            ]
        for block in try Self.blocks(in: page) where block.language == "swift" {
            #expect(try files.contains { try Self.text($0).contains(block.text) }, "\(block.text)")
        }
    }

    /// `Tests/Farm` runs those that need Slurm, and `Tests/Interchange` those of `otioconvert`.
    @Test(arguments: pages)
    func everyExampleRuns(page: String) throws {
        let blocks = try Self.blocks(in: page).filter { ["json", "jsonl", "csv", "sh"].contains($0.language) }
        guard !blocks.isEmpty else { return }
        let work = try Self.workspace()
        for block in blocks {
            if let name = block.name {
                try work.write(String(name), block.text)
            } else if block.language == "json" {
                try run(json: block.text, in: work)
            } else {
                for line in block.text.lines where line.hasPrefix("bipack ") && !line.contains("farm") {
                    try run(line, in: work)
                }
            }
        }
        guard page == "docs/recipes.md" else { return }
        let delivered = try ["coast-hdr.mp4", "coast-sdr.mp4"].map { try work.facts($0, "pix_fmt,color_transfer") }
        #expect(delivered == [["yuv420p10le", "arib-std-b67"], ["yuv420p", "bt709"]])
    }

    @Test func theCompletionsAndTheManPageAreRead() throws {
        let work = try Workspace()
        for shell in ["bash", "zsh", "fish"] {
            try work.run("bipack completions \(shell) > _bipack.\(shell) && \(shell) -n _bipack.\(shell)")
        }
        for (typed, wanted) in [
            ("ren", "render"), ("filter --lo", "--look --loudness"), ("key --fit co", "contain cover"),
        ] {
            let bash = ". ./_bipack.bash; COMP_WORDS=(bipack \(typed)); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _bipack"
            #expect(try work.run("bash -c '\(bash); echo ${COMPREPLY[*]}'").text.trimmed == wanted)
            let fish = try work.run(
                "fish --no-config -c 'source _bipack.fish; complete -C \"bipack \(typed)\"' | cut -f 1")
            #expect(fish.text.split(separator: "\n").joined(separator: " ") == wanted)
        }
        let page = try work.run("bipack manual | groff -ww -man -Tutf8 -P-cbou")
        #expect(page.errors == "" && Program.commands.flatMap(\.allOptions).allSatisfy { page.text.contains($0.name) })
    }

    private func run(_ line: Substring, in work: Workspace) throws {
        guard line.hasPrefix("bipack studio") else {
            let messages = try work.run(String(line)).errorLines
            return #expect(messages.allSatisfy { $0.hasSuffix("0 skipped, 0 failed") }, "\(line): \(messages)")
        }
        let served =
            "\(line.prefix { $0 != "#" }) > address & for _ in $(seq 300); do [ -s address ] && break; sleep 0.1; done"
        #expect(try work.run("rm -f address; \(served); kill $!; cat address").text.hasPrefix("http://127.0.0.1:"))
    }

    /// A block that is no project has an animation on each line.
    private func run(json: String, in work: Workspace) throws {
        let animated = json.lines.dropLast().map {
            #"{"type": "color", "color": "red", "duration": 3, "opacity": \#($0)}"#
        }
        try work.write(
            "example.json", json.contains("\"layers\"") ? json : #"{"layers": [\#(animated.joined(separator: ","))]}"#)
        try work.run("bipack render example.json --scale 0.5 --preset ultrafast -o example.mp4")
    }

    /// Small stand-ins for every file that the examples name.
    private static func workspace() throws -> Workspace {
        let work = try Workspace()
        let sound = "-f lavfi -i sine=d=5 -pix_fmt yuv420p -g 5 -sc_threshold 0"
        try work.ffmpeg("-f lavfi -i testsrc=64x48:r=10:d=5 \(sound) street.mp4")
        try work.ffmpeg(
            "-f lavfi -i color=0x00b140:64x48:r=10:d=3,drawbox=24:8:16:40:tan:fill \(sound) -t 3 presenter.mp4")
        let hlg = "-pix_fmt yuv420p10le \(Standard.hlg.tags) -c:v libx265 -x265-params log-level=none"
        try work.ffmpeg("-i street.mp4 -t 2 -af 'volume=lt(mod(t\\,1)\\,0.6):eval=frame' \(hlg) phone.mov")
        try work.ffmpeg("-i street.mp4 music.mp3 -frames:v 1 photo.jpg -frames:v 1 logo.png")
        let copies = [
            "street.mp4": "sparks.mp4 sparks-alpha.mp4 holiday.mov screen.mp4 clip.mp4 clip.mov speech.mp4",
            "photo.jpg": "noon.jpg",
            "logo.png": "slide.png",
        ]
        for (source, names) in copies {
            try work.run("for name in \(names); do cp \(source) $name; done")
        }
        try work.run("cp '\(root)Examples/ripple.glsl' '\(root)Examples/captions.srt' .")
        try work.run("cp '\(root)Examples/transcripts/talk.json' words.json")
        try work.write(
            "film.json", #"{"duration": 63, "layers": [{"type": "video", "src": "street.mp4", "loop": true}]}"#)
        try work.write("cut.json", #"{"layers": [{"type": "video", "src": "street.mp4", "sourceStart": 1}]}"#)
        for block in try blocks(in: "docs/big-jobs.md") {
            try block.name.map { try work.write(String($0), block.text) }
        }
        return work
    }
}
