import BipackCore

/// The timing that an editor shows and cannot read off the project file: when each layer and each keyframe is.
package struct TimelineOverview: Sendable {
    /// One enabled layer.
    package struct Entry: Sendable {
        package let path: String
        package let id: String?
        package let kind: Layer.Kind
        package let span: Range<Rational>
        /// What the groups around it show of that.
        package let shown: Range<Rational>
        /// What its keyframes and its layers count in.
        package let own: Range<Rational>
        /// For how long it overlaps the layer before it in a sequence.
        package let overlap: Rational
        /// These include what is cut off them.
        package let fadeIn, fadeOut: Range<Rational>?
        /// From the start of its span.
        package let timeMap: TimeMap
        /// The length of its file. Nil for a layer that is no clip.
        package let fileLength: Rational?
        /// The path of the file that it plays or shows, if it has one.
        package let file: String?
        package let hasSound: Bool

        init(_ timing: Timing, spans: LayerSpans, schedule: Schedule) {
            path = timing.layer.path
            id = timing.layer.id
            kind = timing.layer.kind
            span = spans.span
            shown = spans.shown
            own = spans.own
            overlap = timing.transition
            (fadeIn, fadeOut) = schedule.fadeSpans(of: timing.layer, in: spans.span)
            file = timing.layer.media.map { _ in timing.source.file }
            timeMap = timing.timeMap
            fileLength = timing.source.fileLength
            hasSound = timing.source.facts.sound != nil
        }
    }

    package struct Animation: Sendable {
        package let path: String
        /// Of its keyframes, in the project's seconds.
        package let times: [Rational]
        package let value: @Sendable (_ time: Rational) -> JSON

        /// - Parameter origin: The project's time at the curve's time 0.
        init(_ curve: Curve<some JSONWritable & Interpolable>, path: String, from origin: Rational = 0) {
            self.path = path
            times = curve.keyframes.map { origin + $0.time }
            value = { curve.value(at: $0 - origin).json }
        }
    }

    /// One layer of captions.
    package struct Captions: Sendable {
        package let path: String
        /// Nil if it has cues of its own.
        package let src: String?
        /// They are worked out when they are asked for.
        package let words: @Sendable () -> [CaptionWord]
    }

    package private(set) var layers: [Entry] = []
    /// The place in `layers` of each written layer's first copy.
    private var places: [String: Int] = [:]
    package var captions: [Captions] = []
    package var animations: [Animation] = []
    /// By the paths of the texts that have one size for all their time, after any shrinking.
    package var fontSizes: [String: Double] = [:]

    /// Of a layer that `each` repeats, the first copy.
    package func entry(writtenAt path: String) -> Entry? { places[path].map { layers[$0] } }

    package func isInSequence(_ layer: JSONPath) -> Bool {
        entry(writtenAt: JSONPath(places: layer.layerPlaces.dropLast()).description)?.kind == .sequence
    }

    /// The same, for an edit that needs the layer's times.
    package func entry(of layer: JSONPath) throws -> Entry {
        guard let entry = entry(writtenAt: layer.description) else {
            throw Problem.invalid(layer.description, "is not enabled, and so has no time", advice: "enable it first")
        }
        return entry
    }

    func animation(writtenAt path: String) -> Animation? { animations.first { $0.path.withoutCopyNumbers == path } }

    mutating func add(_ timing: Timing, spans: LayerSpans, schedule: Schedule) {
        let written = timing.layer.path.withoutCopyNumbers
        places[written] = places[written] ?? layers.count
        layers.append(Entry(timing, spans: spans, schedule: schedule))
        if case .ramp(let ramp) = timing.timeMap.speed {
            animations.append(Animation(ramp.curve, path: timing.layer.path + ".speed", from: spans.own.lowerBound))
        }
    }
}
