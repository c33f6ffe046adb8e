import BipackCore

extension FramePlan {
    /// The same frame with nothing in it that cannot be seen, so that none of that is decoded or drawn.
    package func simplified() -> FramePlan {
        FramePlan(size: size, color: color, workingSpace: workingSpace, root: root.simplified())
    }

    /// The bottom layer's decoded picture, if it has the output's size and format and the other layers blend normally.
    /// It can then be copied instead of drawn.
    package func untouchedBottom(in pictures: [SourceFrame: Picture], format: PictureFormat) -> Picture? {
        guard var layer = root.layers.first, case .frame(let frame) = layer.source.content,
            workingSpace == color.space, root.layers.allSatisfy({ $0.blendMode == .normal }),
            let picture = pictures[frame], picture.format == format, !format.hasAlpha, picture.size == size
        else { return nil }
        layer.staticParts = .nothing
        return layer == LayerPlan(SourcePlan(.frame(frame), resolution: size), size: root.canvas) ? picture : nil
    }
}

extension GroupPlan {
    package func simplified() -> GroupPlan {
        var group = self
        group.layers = layers.flatMap { $0.simplified(on: canvas) }.filter { $0.canBeSeen(on: canvas) }
        guard let cover = group.layers.lastIndex(where: { $0.hides(canvas) }) else { return group }
        group.layers.removeFirst(cover)
        group.background = .black
        if case .solid(let color) = group.layers[0].source.content, group.layers[0].hasNoSteps {
            group.background = color
            group.layers.removeFirst()
        }
        return group
    }
}

extension LayerPlan {
    fileprivate var hasNoSteps: Bool { steps.isEmpty && source.steps.isEmpty }

    /// A group that does not change its layers is replaced by them.
    fileprivate func simplified(on canvas: Size) -> [LayerPlan] {
        guard case .group(let inner) = source.content else { return [self] }
        let group = inner.simplified()
        let isPlain =
            hasNoSteps && opacity == 1 && blendMode == .normal && transform == .identity && projections.isEmpty
        let isCanvas = size == canvas && group.canvas == canvas && sourceRect == Rect(size: size)
        let isCovered = group.layers.first?.hides(canvas) == true
        if isPlain, isCanvas,
            isCovered || (group.background.alpha == 0 && group.layers.allSatisfy { $0.blendMode == .normal })
        {
            return group.layers
        }
        var layer = self
        layer.source.content = group.layers.isEmpty ? .solid(group.background) : .group(group)
        return [layer]
    }

    fileprivate func canBeSeen(on canvas: Size) -> Bool {
        if case .solid(let color) = source.content, color.alpha <= 0, hasNoSteps { return false }
        guard projections.isEmpty else { return opacity > 0 }
        return opacity > 0 && transform.determinant != 0
            && !transform.bounds(of: bounds).intersection(Rect(size: canvas)).isEmpty
    }

    /// Whether nothing below it shows anywhere on the canvas.
    package func hides(_ canvas: Size) -> Bool {
        isOpaque && opacity >= 1 && blendMode == .normal && transform.isUpright && projections.isEmpty
            && transform.bounds(of: Rect(size: size)).withoutRoundingError.contains(Rect(size: canvas))
    }
}
