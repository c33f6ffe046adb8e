import BipackCore

extension FramePlan {
    /// The same frame with nothing in it that cannot be seen, so that none of that is decoded or drawn.
    package func simplified() -> FramePlan {
        let canvas = Rect(size: size.size)
        var plan = self
        plan.layers.removeAll { $0.opacity <= 0 || $0.placement.clip.intersection(canvas).isEmpty || $0.isClear }
        if let cover = plan.layers.lastIndex(where: { $0.isOpaque && $0.placement.clip.contains(canvas) }) {
            plan.layers.removeFirst(cover)
            plan.background = .black
        }
        if let bottom = plan.layers.first, case .solid(let color) = bottom.content,
            bottom.isOpaque, bottom.placement.clip.contains(canvas)
        {
            plan.background = color
            plan.layers.removeFirst()
        }
        return plan
    }
}

extension LayerPlan {
    fileprivate var isClear: Bool {
        if case .solid(let color) = content { color.alpha <= 0 && steps.isEmpty } else { false }
    }

    fileprivate var isOpaque: Bool {
        guard steps.isEmpty, opacity >= 1 else { return false }
        return switch content {
        case .solid(let color): color.isOpaque
        case .frame(let frame): !frame.hasAlpha
        }
    }
}
