import BipackCore

/// One layer of a project that is being edited, or the project itself.
final class LayerNode {
    /// What an edit must keep of a layer.
    enum Hold: Comparable {
        /// It stays as it is written, and follows whatever it is timed by.
        case nothing
        /// Its start and its end.
        case times
        /// Those, and what it shows at each instant.
        case frames
    }

    /// What was known of a layer when the edit began. Its copies share it.
    final class Original {
        let layer: Layer
        let kind: Layer.Kind
        let keys: JSON
        let times: LayerTimes
        /// Where its parent's end cut it, or its own end.
        let cutEnd: Rational
        var timeMap = TimeMap()
        var fileLength: Rational?
        var isAnimatedImage = false
        /// Whether it lasts until its parent ends.
        var isOpenEnded = false
        /// Whether it holds no layers, has a length of its own, and neither is nor has a layer as a matte.
        var standsAlone = false
        /// The enabled layer before it in its parent.
        unowned var previous: Original?

        init(layer: Layer, keys: JSON, times: LayerTimes, cutEnd: Rational) {
            self.layer = layer
            kind = layer.kind
            self.keys = keys
            self.times = times
            self.cutEnd = cutEnd
        }

        var isGroup: Bool { kind == .group || kind == .sequence }
        var ownTimeUse: OwnTimeUse { max(layer.ownTimeUse, isAnimatedImage ? .start : .nothing) }
    }

    /// As it is written. Its `layers` are taken from `children`.
    var keys: JSON
    var children: [LayerNode] = []
    /// Its layers when the edit began, which an edit's places count in.
    var originalChildren: [LayerNode] = []
    unowned var parent: LayerNode?
    /// Nil for a layer that has no one time: it is not enabled, or `each` repeats it.
    var original: Original?
    var isRepeated = false
    /// With its variables filled in.
    var id: String?
    var isMatte = false
    /// In a sequence, as it is written: from the end of the layer before it to its start. Nil has that written anew.
    var lead: Rational?
    /// For how long its transition plays.
    var overlap: Rational = 0

    var times = LayerTimes(0..<0)
    var timeMap = TimeMap()
    var hold = Hold.frames
    /// In a sequence a layer has neither.
    var startAnchor, endAnchor: TimeAnchor?
    /// Whether an edit has given it its end, which is then written down.
    var statesEnd = false
    /// Whether that end cuts off what a group holds.
    var isEndCut = false
    /// Whether it is one of those whose ends give their parent its length.
    var givesLength = false
    var isRemoved = false
    /// The later parts that have been cut from it.
    var laterParts: [LayerLink] = []

    /// Where its parent's end cuts it, or its own end. `LayerTree.updateEnds` sets these two.
    var cutEnd: Rational = 0
    /// Where the layers inside it are cut.
    var insideEnd: Rational = 0

    init(keys: JSON) {
        self.keys = keys
        id = keys["id"]?.string
    }

    var isTimed: Bool { original != nil }
    var isSequence: Bool { original?.kind == .sequence }
    var isInSequence: Bool { parent?.isSequence == true }
    var hasOwnLayers: Bool { keys["layers"]?.elements != nil }
    var index: Int { parent?.children.firstIndex { $0 === self } ?? 0 }
    var places: [Int] { parent.map { $0.places + [index] } ?? [] }
    var path: String { LayerLocator.places(places).description }
    /// Itself and all inside it, each group before its layers.
    var all: [LayerNode] {
        var found: [LayerNode] = []
        visit { found.append($0) }
        return found
    }

    /// The enabled layers beside it in its parent.
    var previous: LayerNode? { parent?.children[..<index].last(where: \.isTimed) }
    var next: LayerNode? { parent?.children[(index + 1)...].first(where: \.isTimed) }

    func visit(_ body: (LayerNode) -> Void) {
        body(self)
        for child in children {
            child.visit(body)
        }
    }

    func isInside(_ group: LayerNode) -> Bool { parent.map { $0 === group || $0.isInside(group) } ?? false }

    func shift(by seconds: Rational) {
        guard seconds != 0 else { return }
        visit { $0.times.shift(by: seconds) }
    }

    func setHold(_ hold: Hold) { visit { $0.hold = hold } }

    func cutEnd(to time: Rational) {
        times.end = time
        statesEnd = true
        isEndCut = true
        // An end that hangs on something else would part from the start of what comes next.
        endAnchor = endAnchor.flatMap { $0.isFromParentStart ? $0 : nil }
    }

    func replaceChildren(_ range: Range<Int>, with nodes: [LayerNode]) {
        children.replaceSubrange(range, with: nodes)
        for node in nodes {
            node.parent = self
        }
    }

    /// An empty group lasts until its parent ends, but takes its length from the layers that it gets.
    func prepareForFirstLayer() {
        guard original?.layer.end == nil, !children.contains(where: \.isTimed) else { return }
        original?.isOpenEnded = false
    }

    func takeOut() { parent?.children.remove(at: index) }

    func refusal(_ cause: String, advice: String? = nil) -> Problem {
        .invalid(parent == nil ? nil : path, cause, advice: advice)
    }
}
