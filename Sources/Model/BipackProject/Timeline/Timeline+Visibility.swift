import BipackCore

extension Timeline {
    /// Warns of layers that never show, and of texts that are never whole on the canvas. A layer that moves is looked
    /// at in some of its frames.
    package func warnOfUnseenLayers(in warnings: Warnings) {
        // With no duration, the project's end is only a guess.
        let late =
            hasDuration
            ? overview.layers.filter {
                rate.firstFrame(from: $0.span.upperBound) <= rate.firstFrame(from: $0.span.lowerBound)
            } : []
        var outermost: String?
        for layer in late where outermost.map({ layer.path.hasPrefix($0 + ".") }) != true {
            outermost = layer.path
            warnings.add(
                layer.path,
                "never \(layer.kind == .audio ? "plays" : "shows"): it lasts no frame before its parent ends",
                advice: "see its start and duration", code: .neverShows)
        }
        VisibilityCheck(timeline: self, warnings: warnings).check(root, within: [])
    }
}

private struct VisibilityCheck {
    private static let mostSamples = 240
    /// How many of the layers that hide all below them are remembered, so that the cost stays linear.
    private static let mostCovers = 8

    let timeline: Timeline
    let warnings: Warnings

    /// - Parameter groups: Those around it, from the outermost.
    func check(_ group: PreparedGroup, within groups: [PreparedLayer]) {
        var covers: [PreparedLayer] = []
        var found: [(layer: PreparedLayer, problem: Problem?)] = []
        for layer in group.layers.reversed() where !layer.frames.isEmpty && !layer.isMatte {
            found.append((layer, problem(of: layer, under: covers, within: groups)))
            if covers.count < Self.mostCovers, hidesAllBelow(layer, in: group) { covers.append(layer) }
        }
        for (layer, problem) in found.reversed() {
            if let problem {
                warnings.add(layer.framing.path, problem.cause, advice: problem.advice, code: problem.code)
            } else if case .group(let inner) = layer.content {
                check(inner, within: groups + [layer])
            }
        }
    }

    private func problem(of layer: PreparedLayer, under covers: [PreparedLayer], within groups: [PreparedLayer])
        -> Problem?
    {
        guard !layer.isForSound else { return nil }
        if layer.opacities.contains(where: \.isAlwaysZero) { return .neverShows("its opacity is 0") }
        if layer.isOverlay, let cover = covers.first(where: { $0.frames.joined(with: layer.frames) == $0.frames }) {
            return .neverShows(
                "\(cover.framing.path) covers it", advice: "later layers lie on top, so put it after that one")
        }
        let innermost = groups.lastIndex { if case .group(let group) = $0.content { !group.hugs } else { false } }
        let inGroup = innermost.flatMap { index in
            layer.isText
                ? problem(placing: layer, within: groups[(index + 1)...], on: groups[index].content.constantSize) : nil
        }
        return problem(placing: layer, within: groups[...], on: timeline.canvas) ?? inGroup
            ?? unfinishedReveal(of: layer)
    }

    /// - Parameter groups: Those between the layer and the canvas.
    private func problem(placing layer: PreparedLayer, within groups: ArraySlice<PreparedLayer>, on size: Size?)
        -> Problem?
    {
        let canvas = Rect(size: size ?? .zero)
        let boxes = samples(of: layer.frames).lazy.compactMap { box(of: layer, within: groups, inFrame: $0) }
        let shown = boxes.filter { !$0.isEmpty }
        guard let first = shown.first else {
            return boxes.first == nil || layer.framing.placing.moves ? nil : .neverShows("it has no size")
        }
        guard !shown.contains(where: canvas.grown(by: 1).contains) else { return nil }
        let place = "its box is \(first), and the canvas \(PixelSize(covering: canvas.size))"
        let leaves = { (how: String) in
            Problem.warning(nil, "\(how) the canvas for all its time", advice: place).coded(.leavesCanvas)
        }
        guard shown.contains(where: { !$0.intersection(canvas).isEmpty }) else {
            return layer.isText ? leaves("lies outside") : .neverShows("it lies outside the canvas", advice: place)
        }
        // Credits that roll are larger than the canvas, and are meant to be.
        let rolls =
            any(first.size .> canvas.size) && shown.contains { $0.origin != first.origin && $0.size == first.size }
        return layer.isText && !rolls ? leaves("reaches beyond") : nil
    }

    private func unfinishedReveal(of layer: PreparedLayer) -> Problem? {
        guard case .text(let text) = layer.content, text.pages.count == 1, let end = text.pages[0].reveal?.end,
            timeline.hasDuration, end > layer.span.upperBound
        else { return nil }
        return .warning(
            nil, "ends before its reveal does, at \(end.double.short) s",
            advice: "give the reveal an earlier start or a shorter stagger")
    }

    private func samples(of frames: Range<Int>) -> [Int] {
        let count = min(frames.count, Self.mostSamples)
        return (0..<count).map { frames.lowerBound + $0 * (frames.count - 1) / max(1, count - 1) }
    }

    /// On the canvas around some groups. That of a text is without its padding.
    private func box(of layer: PreparedLayer, within groups: ArraySlice<PreparedLayer>, inFrame frame: Int) -> Rect? {
        let time = timeline.rate.instant(ofFrame: frame)
        guard let geometry = layer.geometry(frame: frame, time: time)?.geometry else { return nil }
        var toCanvas = geometry.projection
        for group in groups.reversed() {
            guard let (natural, outer) = group.geometry(frame: frame, time: time) else { return nil }
            toCanvas = outer.ofSource(natural) * toCanvas
        }
        let padding = if case .text(let text) = layer.content { text.pages[0].block.padding } else { Size.zero }
        return Rect(around: Rect(size: geometry.size).grown(by: -padding).corners.map { toCanvas * $0 })
    }

    private func hidesAllBelow(_ layer: PreparedLayer, in group: PreparedGroup) -> Bool {
        let isSteady =
            !layer.framing.placing.moves && !layer.framing.changesPicture && layer.opacities.allSatisfy(\.isConstant)
        guard isSteady, layer.effects.isEmpty, layer.transition == nil, layer.framing.appearance.layerMatte == nil,
            layer.hasSteadyAlpha
        else { return false }
        let frame = layer.frames.lowerBound
        let context = PlanningContext(frame: frame, time: timeline.rate.instant(ofFrame: frame), density: 1)
        return layer.plan(at: context)?.hides(group.canvas) ?? false
    }
}

extension PreparedLayer {
    fileprivate var isText: Bool { if case .text = content { true } else { false } }

    /// A video may be hidden on purpose, and only be heard.
    fileprivate var isForSound: Bool {
        if case .footage(let footage) = content {
            footage.facts.kind == .video && opacities[0].isAlwaysZero
        } else {
            false
        }
    }

    /// Footage and colours are often covered on purpose, as a cutaway covers a talk.
    fileprivate var isOverlay: Bool {
        switch content {
        case .text, .script, .shape: true
        case .footage(let footage): footage.facts.kind != .video && footage.facts.format.hasAlpha
        case .solid, .group, .custom, .adjustment: false
        }
    }

    fileprivate var hasSteadyAlpha: Bool {
        switch content {
        case .footage: true
        case .solid(let paint): paint.isConstant
        case .text, .script, .shape, .group, .custom, .adjustment: false
        }
    }
}

extension Problem {
    fileprivate static func neverShows(_ reason: String, advice: String? = nil) -> Problem {
        Problem.warning(nil, "never shows: " + reason, advice: advice).coded(.neverShows)
    }
}
