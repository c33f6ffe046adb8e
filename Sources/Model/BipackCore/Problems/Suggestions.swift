/// Other programs' names for keys and options, each with Bipack's name, for suggestions.
private let aliases = [
    "content": "text", "size": "fontSize", "bold": "weight", "x": "position", "y": "position", "width": "size",
    "height": "size", "alpha": "opacity", "file": "src", "path": "src", "url": "src", "angle": "rotation",
    "mute": "volume", "trim": "sourceStart", "--resume": "--skip-existing", "--out": "--output", "--quality": "--crf",
]

extension String {
    /// The name that this is most likely a misspelling of, if any is near enough to suggest.
    package func nearest(in names: [String]) -> String? {
        if let ours = aliases[self], names.contains(ours), !names.contains(self) { return ours }
        let typed = Array(lowercased().utf8.prefix(64))
        let scored = names.map { name -> (name: String, distance: Int) in
            let candidate = Array(name.lowercased().utf8)
            let sharesStart = min(typed.count, candidate.count) >= 3 && zip(typed, candidate).allSatisfy(==)
            return (name, min(editDistance(typed, candidate), sharesStart ? 2 : .max))
        }
        let best = scored.min { $0.distance < $1.distance }
        return best.flatMap { $0.distance <= (typed.count < 4 ? 1 : Swift.max(2, typed.count / 3)) ? $0.name : nil }
    }

    /// Advice for a name that is not among `names`: the nearest one, then what is allowed.
    package func advice(choosingFrom names: [String], allowed: String? = nil) -> String {
        let suggestion = nearest(in: names).map { "did you mean \"\($0)\"? Allowed: " } ?? "allowed: "
        return suggestion + (allowed ?? names.joined(separator: ", "))
    }

    /// The text with line breaks and terminal escapes spelled out, so that printing it cannot do anything.
    package var withVisibleControls: String {
        unicodeScalars.map { $0.properties.generalCategory == .control ? $0.escaped(asASCII: true) : String($0) }
            .joined()
    }
}

/// The fewest insertions, deletions, changes and swaps of neighbours that turn one spelling into the other.
private func editDistance(_ a: [UInt8], _ b: [UInt8]) -> Int {
    var rows = [Array(0...b.count)]
    for i in a.indices {
        var row = [i + 1]
        for j in b.indices {
            var best = min(rows[i][j + 1] + 1, row[j] + 1, rows[i][j] + (a[i] == b[j] ? 0 : 1))
            if i > 0, j > 0, a[i] == b[j - 1], a[i - 1] == b[j] {
                best = min(best, rows[i - 1][j - 1] + 1)
            }
            row.append(best)
        }
        rows.append(row)
    }
    return rows[a.count][b.count]
}
