import BipackCore

extension FramePlan {
    /// The frame of a file that is all that a simplified plan shows: whole, upright, over the whole canvas, and with
    /// nothing done to it. If the two have one size, the output is that frame.
    package var untouchedFrame: SourceFrame? { root.untouchedFrame }
}

extension GroupPlan {
    fileprivate var untouchedFrame: SourceFrame? {
        guard layers.count == 1, layers[0].fills(canvas) else { return nil }
        let frame: SourceFrame? =
            switch layers[0].source.content {
            case .frame(let frame): frame
            case .group(let group): group.untouchedFrame
            case .solid, .painting: nil
            }
        guard let frame, case .file = frame.source, !frame.hasAlpha || background.alpha == 0 else { return nil }
        return frame
    }
}

extension LayerPlan {
    /// Whether it only stretches its source over a canvas. It is compared with a new layer, so that any field that
    /// layers gain counts as a change.
    fileprivate func fills(_ canvas: Size) -> Bool {
        var plain = LayerPlan(SourcePlan(source.content, resolution: source.resolution), size: size)
        plain.transform = transform
        plain.staticParts = staticParts
        return self == plain && transform.isUpright
            && transform.bounds(of: Rect(size: size)).withoutRoundingError == Rect(size: canvas)
    }
}
