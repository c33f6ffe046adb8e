import BipackCore

extension FramePlan: CustomStringConvertible {
    /// A line for the canvas, then one for each layer.
    package var description: String {
        (["\(size) on \(background)"] + layers.map(\.description)).joined(separator: "\n")
    }
}

extension LayerPlan: CustomStringConvertible {
    package var description: String {
        var parts =
            switch content {
            case .solid(let color): ["\(color)"]
            case .frame(let frame): ["\(frame)"]
            }
        parts += steps.map(\.description)
        parts.append("at \(text(placement.frame))")
        if placement.clip != placement.frame {
            parts.append("cut to \(text(placement.clip))")
        }
        if opacity < 1 {
            parts.append("opacity \(opacity.short)")
        }
        return parts.joined(separator: " → ")
    }

    private func text(_ rect: Rect) -> String {
        "\(rect.origin.x.short),\(rect.origin.y.short) \(rect.size.x.short)×\(rect.size.y.short)"
    }
}

extension SourceFrame: CustomStringConvertible {
    package var description: String { isStill ? file : "\(file)#\(index)" }
}

extension Step: CustomStringConvertible {
    package var description: String {
        switch self {
        case .matte(let matte):
            "matte \(matte.frame) \(matte.channel)"
                + (matte.isInverted ? " inverted" : "") + (matte.isPremultiplied ? " premultiplied" : "")
        case .distanceKey(let key):
            "distance key \(Color(rgb: key.color)) \(key.threshold.short)+\(key.smoothing.short)"
        case .differenceKey(let key):
            "difference key \(Color(rgb: key.screen.color)) \(key.clipBlack.short)–\(key.clipWhite.short)"
                + " despill \(key.despill.short)"
        case .showAlpha:
            "show alpha"
        }
    }
}
