import BipackCore

extension LayerKeys {
    /// It replaces the word's earlier correction, however that is written.
    mutating func correct(_ word: String, at time: JSON, to text: String) throws {
        let path = layer.appending("corrections")
        let written = JSON.string(word).escapingVariables
        let instant = try seconds(time)
        let others = try (value(at: path)?.elements ?? []).filter {
            try $0["word"] != written || seconds($0["time"] ?? .null) != instant
        }
        let correction: JSON = ["time": time, "word": written, "text": JSON.string(text).escapingVariables]
        keys["corrections"] = .array(others + (text == word ? [] : [correction]))
    }

    private func seconds(_ time: JSON) throws -> Rational {
        try ValueFormat.time.value(of: time, named: "time").seconds(at: timeline.rate)
    }
}
