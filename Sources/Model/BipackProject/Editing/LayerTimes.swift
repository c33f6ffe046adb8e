import BipackCore

/// Where a layer is to be, in the project's seconds. An edit changes these numbers, and the keys are written from them.
struct LayerTimes {
    /// It may reach past its parent's end.
    var span: Range<Rational>
    /// What its keyframes count in. It stays when an edge is trimmed.
    var own: Range<Rational>
    /// These three include what is cut off them.
    var fadeIn, fadeOut, transition: Range<Rational>?
    /// When the layer's time map is at its time 0.
    var sourceOrigin: Rational

    init(_ span: Range<Rational>) {
        self.span = span
        own = span
        sourceOrigin = span.lowerBound
    }

    mutating func shift(by seconds: Rational) {
        span = span.shifted(by: seconds)
        own = own.shifted(by: seconds)
        fadeIn = fadeIn?.shifted(by: seconds)
        fadeOut = fadeOut?.shifted(by: seconds)
        transition = transition?.shifted(by: seconds)
        sourceOrigin += seconds
    }

    /// The parent's end may lie before the layer's start, so a new end is never before that.
    var end: Rational {
        get { span.upperBound }
        set { span = span.lowerBound..<max(span.lowerBound, newValue) }
    }

    var start: Rational {
        get { span.lowerBound }
        set { span = newValue..<max(newValue, span.upperBound) }
    }
}

/// What the written start or end of a layer, or the start of a chapter, counts from.
struct TimeAnchor {
    enum Base {
        case parentStart, parentEnd
        case layer(LayerLink, LayerReference.Edge)
    }

    var base = Base.parentStart
    /// How far from its base the written time lay. Nil has it written anew.
    var offset: Rational?

    var named: LayerNode? { if case .layer(let link, _) = base { link.node } else { nil } }
    var isFromParentStart: Bool { if case .parentStart = base { true } else { false } }

    /// The instant of its base.
    ///
    /// - Parameter node: The layer that has the time, or the project for a chapter.
    func time(for node: LayerNode) -> Rational {
        let parent = node.parent ?? node
        switch base {
        case .parentStart: return parent.times.own.lowerBound
        case .parentEnd: return parent.insideEnd
        case .layer(let link, let edge):
            guard !node.isInside(link.node) else {
                return edge == .start ? link.node.times.own.lowerBound : link.node.insideEnd
            }
            let end = node.parent == nil ? link.node.cutEnd : link.node.times.end
            return edge == .start ? link.node.times.start : end
        }
    }

    /// How to write an instant. Nil if what is written gives it.
    func json(of instant: Rational, for node: LayerNode) -> JSON? {
        let wanted = instant - time(for: node)
        guard wanted != offset else { return nil }
        let size = wanted.magnitude.timeJSON.numberOrText ?? ""
        switch base {
        case .parentStart:
            return max(0, wanted).timeJSON
        case .parentEnd:
            return wanted > 0 ? TimeAnchor().json(of: instant, for: node) : wanted == 0 ? "end" : "end-\(size)"
        case .layer(let link, let edge):
            let shift = wanted == 0 ? "" : (wanted < 0 ? "-" : "+") + size
            return "\(link.node.keys["id"]?.string ?? "").\(edge)\(shift)"
        }
    }
}

/// Layers name each other, so this does not keep its layer alive. The tree does.
struct LayerLink {
    unowned let node: LayerNode
}
