import BipackCore
import Glibc

/// Times Bipack beside FFmpeg, on media that it makes itself. It prints tables in Markdown, and judges nothing.
@main
enum Bench {
    private static var sections: KeyValuePairs<String, (Runner) throws -> Void> {
        [
            // Only makes the media, for the studio's benchmark.
            "media": { _ in },
            "edits": compareEdits, "length": compareLengths, "jobs": compareJobs, "exports": compareExports,
            "hdr": compareHDR, "corners": timeCorners, "motion": timeMotion, "captions": timeCaptions,
            "key": compareKeys, "growth": timeGrowth,
            "gl": compareRenderers, "cache": timeCache, "editing": timeEditing,
        ]
    }

    static func main() {
        let words = CommandLine.arguments.dropFirst()
        let names = sections.map(\.key)
        let asked = words.dropFirst(2)
        guard words.count >= 2, asked.allSatisfy(names.contains) else {
            fail("usage: Bench BIPACK DEMO-MEDIA [\(names.joined(separator: "|"))]…")
        }
        do {
            let runner = try Runner(bipack: words[1], folder: words[2] + "/bench")
            try runner.makeMedia()
            for (name, run) in sections where asked.isEmpty || asked.contains(name) {
                try run(runner)
            }
        } catch {
            fail(Problems(error).all[0].description)
        }
    }

    private static func fail(_ message: String) -> Never {
        _ = write(STDERR_FILENO, message + "\n", message.utf8.count + 1)
        exit(1)
    }
}

func printHeader(_ titles: String...) {
    print("\n| \(titles.joined(separator: " | ")) |\n" + String(repeating: "|---", count: titles.count) + "|")
}

func printRow(_ cells: String...) {
    print("| \(cells.joined(separator: " | ")) |")
    fflush(nil)
}

extension Double {
    var hundredths: String { ((self * 100).rounded() / 100).short }
    var whole: String { rounded().short }
}
