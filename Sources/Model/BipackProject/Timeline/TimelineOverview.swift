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
        /// What its keyframes and its layers count from.
        package let origin: Rational
        /// From the start of its span.
        package let timeMap: TimeMap
        /// The length of its file. Nil for a layer that is no clip.
        package let fileLength: Rational?
        package let hasSound: Bool

        init(_ timing: Timing, spans: LayerSpans) {
            path = timing.layer.path
            id = timing.layer.id
            kind = timing.layer.kind
            span = spans.span
            shown = spans.shown
            origin = spans.own.lowerBound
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

    package var layers: [Entry] = []
    package var animations: [Animation] = []
    /// By the paths of the texts that have one size for all their time, after any shrinking.
    package var fontSizes: [String: Double] = [:]

    mutating func add(_ timing: Timing, spans: LayerSpans) {
        layers.append(Entry(timing, spans: spans))
        if case .ramp(let ramp) = timing.timeMap.speed {
            animations.append(Animation(ramp.curve, path: timing.layer.path + ".speed", from: spans.own.lowerBound))
        }
    }
}
