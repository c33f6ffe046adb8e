import BipackCore
import BipackEffects

/// A way of looking at a project while it is edited. It is no part of the project, so no export has it.
package struct Inspection: Hashable, Sendable {
    /// Whether each chroma key shows its matte.
    var showsMattes: Bool
    /// The path of a layer that shows its whole source, with nothing cropped or zoomed away.
    var uncropped: String?
    /// The path of a layer that shows alone and at full opacity, over nothing.
    var isolated: String?

    package init(showsMattes: Bool = false, uncropped: String? = nil, isolated: String? = nil) {
        self.showsMattes = showsMattes
        self.uncropped = uncropped
        self.isolated = isolated
    }
}

extension Timeline {
    package func inspected(_ inspection: Inspection) -> Timeline {
        guard inspection != Inspection() else { return self }
        var timeline = self
        timeline.root = root.inspected(inspection)
        timeline.background = inspection.isolated == nil ? background : .transparent
        return timeline
    }
}

extension PreparedGroup {
    fileprivate func inspected(_ inspection: Inspection) -> PreparedGroup {
        var group = PreparedGroup(canvas: canvas, layers: layers.map { $0.inspected(inspection) }, hugs: hugs)
        group.background = inspection.isolated == nil ? background : nil
        return group
    }
}

extension PreparedLayer {
    fileprivate func inspected(_ inspection: Inspection) -> PreparedLayer {
        let path = framing.path.withoutCopyNumbers
        var layer = self
        var inside = inspection
        if inspection.showsMattes { layer.effects = effects.map(\.showingMatte) }
        if path == inspection.uncropped { layer.framing.showWholeSource() }
        if let isolated = inspection.isolated, !isMatte {
            layer.isHidden = path != isolated && !isolated.hasPrefix(path + ".")
            layer.transition = nil
            layer.lightWrap = nil
            layer.opacities = []
        }
        if isMatte || path == inspection.isolated { inside.isolated = nil }
        if case .group(let group) = content { layer.content = .group(group.inspected(inside)) }
        return layer
    }
}

extension PreparedEffect {
    fileprivate var showingMatte: PreparedEffect {
        var shown = self
        if effect is ChromaKey {
            shown.arguments[ChromaKey.matteView.name] = Curve(constant: ChromaKey.matteView.value)
        }
        return shown
    }
}
