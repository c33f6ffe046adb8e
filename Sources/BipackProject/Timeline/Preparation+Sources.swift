import BipackCore

extension Preparation {
    /// Looks at a layer's files. Nil if one is missing or not of the kind that the layer needs.
    mutating func source(of layer: Layer) -> Source? {
        let (inspector, folder) = (inspector, folder)
        var source = Source(layer: layer)
        let problemCount = problems.all.count
        if layer.kind != .color {
            source.file = layer.src.resolved(in: folder)
            problems.attempt(within: layer.path + ".src") {
                source.facts = try inspector.facts(of: source.file)
                try Self.check(source.facts, of: source.file, suit: layer.kind)
            }
        }
        if let matte = layer.matte {
            let file = matte.src.resolved(in: folder)
            source.matte = problems.attempt(within: layer.path + ".matte.src") {
                guard let picture = try inspector.facts(of: file).picture else {
                    throw Problem.invalid(file, "has no picture")
                }
                guard matte.channel != .alpha || picture.format.hasAlpha else {
                    throw Problem.invalid(file, "has no alpha channel", advice: "use the channel luma")
                }
                return Footage(file: file, facts: picture)
            }
        }
        return problems.all.count == problemCount ? source : nil
    }

    private static func check(_ facts: MediaFacts, of file: String, suit kind: Layer.Kind) throws {
        switch (kind, facts.picture?.kind) {
        case (.audio, _) where facts.sound == nil:
            throw Problem.invalid(file, "has no sound")
        case (.video, nil), (.image, nil):
            throw Problem.invalid(file, "has no picture", advice: "use an audio layer")
        case (.video, .still):
            throw Problem.invalid(file, "is a still picture", advice: "use an image layer")
        case (.image, .video) where facts.picture?.frames.count != 1:
            throw Problem.invalid(file, "is a video", advice: "use a video layer")
        default:
            break
        }
    }
}
