import BipackCore
import BipackPlan

/// Applies the gains and pans of a track or a bus.
struct Fader {
    /// A changing gain is worked out this many samples apart, and is a straight line in between.
    private static let interval = 64

    private let gains: [Curve<Double>]
    private let pans: [Curve<Double>]
    private let sampleRate: Int
    /// Nil if it changes.
    private var constant: StereoSample?

    init(gains: [Curve<Double>], pans: [Curve<Double>], sampleRate: Int) {
        self.gains = gains
        self.pans = pans
        self.sampleRate = sampleRate
        constant = (gains + pans).allSatisfy(\.isConstant) ? gain(at: 0) : nil
    }

    var isMuted: Bool { constant == .zero }

    /// Of left and right.
    func gain(at position: Int) -> StereoSample {
        let time = Rational(position, sampleRate)
        return constant ?? StereoSample(gains.product(at: time) * pans.balance(at: time))
    }

    func gains(over positions: Range<Int>) -> [StereoSample] {
        if let constant { return Array(repeating: constant, count: positions.count) }
        var line = (start: Int.min, gain: StereoSample.zero, slope: StereoSample.zero)
        return positions.map { position in
            if case let start = position & -Self.interval, start != line.start {
                let first = gain(at: start)
                line = (start, first, (gain(at: start + Self.interval) - first) / Float(Self.interval))
            }
            return line.gain + line.slope * Float(position - line.start)
        }
    }
}
