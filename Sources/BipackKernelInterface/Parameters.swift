/// How stored samples stand for values: value = (sample − zero) ÷ span.
package struct SampleCoding: Sendable {
    package var zero: Float
    package var span: Float

    package init(zero: Float, span: Float) {
        self.zero = zero
        self.span = span
    }
}

/// One number for each colour plane.
package struct Weights: Sendable {
    package var first: Float
    package var second: Float
    package var third: Float

    package init(_ weights: SIMD3<Double>) {
        first = Float(weights.x)
        second = Float(weights.y)
        third = Float(weights.z)
    }
}

/// A filter along one axis: result i is the sum over k of `weights[i × count + k]` × source[`starts[i]` − `origin` + k].
package struct Taps {
    package var starts: UnsafePointer<Int32>
    package var weights: UnsafePointer<Float>
    package var count: Int
    package var origin: Int

    package init(starts: UnsafePointer<Int32>, weights: UnsafePointer<Float>, count: Int, origin: Int) {
        self.starts = starts
        self.weights = weights
        self.count = count
        self.origin = origin
    }
}

package struct DistanceKeyParameters: Sendable {
    package var redAxis: Weights
    package var blueAxis: Weights
    /// The key colour along the two axes.
    package var keyRed: Float
    package var keyBlue: Float
    package var threshold: Float
    /// Above zero.
    package var smoothing: Float

    package init(redAxis: Weights, blueAxis: Weights, keyRed: Float, keyBlue: Float, threshold: Float, smoothing: Float)
    {
        self.redAxis = redAxis
        self.blueAxis = blueAxis
        self.keyRed = keyRed
        self.keyBlue = keyBlue
        self.threshold = threshold
        self.smoothing = smoothing
    }
}

package struct DifferenceKeyParameters: Sendable {
    package var screen: Weights
    /// The amount of screen in a colour is the smaller of its sums with these.
    package var lowSide: Weights
    package var highSide: Weights
    /// What is subtracted for each unit of screen that is left in a colour.
    package var spill: Weights
    package var clipBlack: Float
    /// Above `clipBlack`.
    package var clipWhite: Float

    package init(
        screen: Weights, lowSide: Weights, highSide: Weights, spill: Weights, clipBlack: Float, clipWhite: Float
    ) {
        self.screen = screen
        self.lowSide = lowSide
        self.highSide = highSide
        self.spill = spill
        self.clipBlack = clipBlack
        self.clipWhite = clipWhite
    }
}
