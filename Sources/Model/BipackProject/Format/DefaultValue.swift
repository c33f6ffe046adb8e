import BipackCore
import BipackPlan

/// A value that a key can have when a project leaves the key out.
protocol DefaultValue {
    /// As a project would write it. Nil if it cannot be written as one plain value.
    var defaultJSON: JSON? { get }
}

extension DefaultValue where Self: JSONWritable {
    var defaultJSON: JSON? { json }
}

extension DefaultValue where Self: RawRepresentable<String> {
    var defaultJSON: JSON? { .string(rawValue) }
}

extension Double: DefaultValue {}
extension SIMD2<Double>: DefaultValue {}
extension Length: DefaultValue {}
extension LengthPair: DefaultValue {}
extension BlendMode: DefaultValue {}
extension ColorSpaceChoice: DefaultValue {}
extension PathStroke.Cap: DefaultValue {}
extension PathStroke.Arrow: DefaultValue {}
extension TextBlock.Alignment: DefaultValue {}
extension Reveal.Unit: DefaultValue {}
extension Layer.Subtitles.Tags: DefaultValue {}
extension Layer.Layout.Direction: DefaultValue {}
extension Layer.Layout.Alignment: DefaultValue {}

extension Bool: DefaultValue {
    var defaultJSON: JSON? { .bool(self) }
}

extension String: DefaultValue {
    var defaultJSON: JSON? { .string(self) }
}

extension Rational: DefaultValue {
    var defaultJSON: JSON? { double.json }
}

extension Color: DefaultValue {
    var defaultJSON: JSON? { self == .transparent ? "transparent" : json }
}

extension Time: DefaultValue {
    var defaultJSON: JSON? { if case .seconds(let seconds) = self { seconds.defaultJSON } else { nil } }
}

extension Fade: DefaultValue {
    var defaultJSON: JSON? { duration.defaultJSON }
}

extension Moment: DefaultValue {
    var defaultJSON: JSON? { if case .afterStart(let time) = self { time.defaultJSON } else { nil } }
}

extension Instant: DefaultValue {
    var defaultJSON: JSON? { if case .inParent(let moment) = self { moment.defaultJSON } else { nil } }
}

extension Layer.Speed: DefaultValue {
    var defaultJSON: JSON? { if case .constant(let speed) = self { speed.defaultJSON } else { nil } }
}

extension Animated: DefaultValue where Value: DefaultValue {
    var defaultJSON: JSON? { if case .constant(let value) = self { value.defaultJSON } else { nil } }
}

extension Position: DefaultValue {
    var defaultJSON: JSON? {
        self == .asDrawn
            ? "center" : ValueFormat.alignments.first { .aligned($0.value) == self }.map { .string($0.key) }
    }
}

extension AnimatedPaint: DefaultValue {
    var defaultJSON: JSON? { plainColor?.defaultJSON }
}
