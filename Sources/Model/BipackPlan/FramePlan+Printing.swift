import BipackCore

extension FramePlan: CustomStringConvertible {
    /// A line for the canvas, then one for each layer.
    package var description: String {
        (["\(size) on \(root.background)"] + root.layers.map(\.description)).joined(separator: "\n")
    }
}

extension LayerPlan: CustomStringConvertible {
    package var description: String {
        var parts = [source.content.description] + source.steps.map(\.description)
        if sourceRect != Rect(size: size) {
            parts.append("over \(sourceRect)")
        }
        parts += steps.map(\.description)
        parts.append(place)
        if opacity < 1 {
            parts.append("opacity \(opacity.short)")
        }
        return (parts + (blendMode == .normal ? [] : ["\(blendMode)"])).joined(separator: " → ")
    }

    private var place: String {
        let corners = { (projection: Projection) in
            projection.corners(of: size).map(\.text).joined(separator: " ")
        }
        guard let first = projections.first, let last = projections.last else {
            return "at "
                + (transform.isUpright ? "\(transform.bounds(of: Rect(size: size)))" : corners(Projection(transform)))
        }
        return projections.count == 1 ? "at \(corners(first))" : "from \(corners(first)) to \(corners(last))"
    }
}

extension Painting.Coat: CustomStringConvertible {
    package var description: String {
        let colors =
            switch paint {
            case .color(let color): "\(color)"
            case .gradient(let gradient):
                "\(gradient.kind) " + gradient.stops.map { "\($0.color) \($0.place.short)" }.joined(separator: " ")
            }
        return switch coverage {
        case .everywhere: colors
        case .inside: "fill \(colors)"
        case .along(_, let stroke): "stroke \(colors) \(stroke.width.short)"
        case .alpha(let frame): "\(frame) in \(colors)"
        }
    }
}

extension SourcePlan.Content: CustomStringConvertible {
    package var description: String {
        switch self {
        case .solid(let color): "\(color)"
        case .frame(let frame): "\(frame)"
        case .painting(let painting): painting.coats.map(\.description).joined(separator: ", ")
        case .group(let group):
            "[" + (["on \(group.background)"] + group.layers.map(\.description)).joined(separator: "; ") + "]"
        }
    }
}

extension SourceFrame: CustomStringConvertible {
    package var description: String {
        switch source {
        case .file(let file): isStill ? file : "\(file)#\(index)"
        case .numbered(let file, _): file
        case .text(let block): block.text.debugDescription
        case .script(let frame): "\(frame.file) at \(frame.milliseconds) ms"
        case .custom(let call): "\(call.name) at \(call.time.short)"
        }
    }
}

extension Step: CustomStringConvertible {
    package var description: String {
        switch self {
        case .matte(let matte):
            "matte \(matte.frame) \(matte.channel)"
                + (matte.isInverted ? " inverted" : "") + (matte.isPremultiplied ? " premultiplied" : "")
        case .layerMatte(let matte):
            "matte \(SourcePlan.Content.group(matte.group)) \(matte.channel)" + (matte.isInverted ? " inverted" : "")
        case .mask(let mask): "mask of \(mask.contours.joined().count) points" + (mask.isInverted ? " inverted" : "")
        case .rectangleMask(let rectangle): "keep \(rectangle.keeps) \(rectangle.rect) radius \(rectangle.radius.short)"
        case .distanceKey(let key):
            "distance key \(Color(rgb: key.color)) \(key.threshold.short)+\(key.smoothing.short)\(key.scope)"
        case .colorDifferenceKey(let key):
            "difference key \(Color(rgb: key.screen.color)) \(key.clipBlack.short)–\(key.clipWhite.short)"
                + " despill \(key.despill.short)" + (key.shadows > 0 ? " shadows \(key.shadows.short)" : "")
                + key.scope.description
        case .refineEdge(let choke, let feather): "choke \(choke.short) feather \(feather.short)"
        case .showAlpha: "show alpha"
        case .exposure(let stops): "exposure \(stops.short)"
        case .matrix: "colour matrix"
        case .table(let table, let amount): "table \(table.name) \(amount.short)"
        case .vignette(let amount): "vignette \(amount.short)"
        case .blur(let deviation): "blur \(deviation.short)"
        case .pixelate(let size): "pixelate \(size.short)"
        case .mix(let steps, let amount): "\(amount.short) of (\(steps.map(\.description).joined(separator: " → ")))"
        case .overlay(let steps, let layering, let amount):
            "\(layering) \(amount.short) of (\(steps.map(\.description).joined(separator: " → ")))"
        case .lightWrap(let wrap):
            "\(SourcePlan.Content.group(wrap.group)) \(wrap.blendMode) \(wrap.opacity.short)"
                + " in light wrap \(wrap.amount.short) radius \(wrap.radius.short)"
        case .grain(let amount, let seed): "grain \(amount.short) #\(seed)"
        case .pad(let margin): "pad \(margin.short)"
        case .reframe(let rect): "reframe \(rect)"
        case .swirl(let center, let radius, let degrees):
            "swirl \(degrees.short)° within \(radius.short) of \(center.text)"
        case .dots(let center, let radius): "dots \(radius.short) from \(center.text)"
        case .shadow(let color, let offset, let blur): "shadow \(color) at \(offset.text) blur \(blur.short)"
        case .custom(let call): "\(call.name) at \(call.time.short)"
        case .shader(let call): "\(call.shader.name) at \(call.progress.short)"
        case .outline(let color, let width): "outline \(color) \(width.short)"
        }
    }
}

extension KeyScope: CustomStringConvertible {
    package var description: String {
        (holdout.map { " outside \(Step.mask($0))" } ?? "") + (removesSurround ? " without surround" : "")
    }
}

extension Step.Layering: CustomStringConvertible {
    package var description: String {
        switch self {
        case .under: "under"
        case .screen: "screen"
        case .through(let matte): "through \(Step.layerMatte(matte))"
        }
    }
}

extension Point {
    fileprivate var text: String { "\(x.short),\(y.short)" }
}
