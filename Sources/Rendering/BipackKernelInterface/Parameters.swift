/// How stored samples stand for values: value = (sample − zero) ÷ span.
package struct SampleCoding: Sendable {
    package var zero: Float
    package var span: Float
    /// The samples that may be stored, where the type could hold more.
    package var lowest: Float = 0
    package var highest: Float = 65535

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

/// What values are clamped to.
package struct ValueLimits: Sendable {
    package var lowest: Float
    package var highest: Float

    package init(_ range: ClosedRange<Double>) {
        lowest = Float(range.lowerBound)
        highest = Float(range.upperBound)
    }
}

/// A filter along one axis: result i is the sum over k of `weights[i × count + k]` × source[`starts[i]` − `origin` +
/// k]. The starts are monotonic.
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

/// Red, green, blue and alpha side by side.
package typealias PackedPixel = SIMD4<UInt16>

/// A value that changes evenly over a block: `start` at its first sample, and a step for each column and row.
package struct Ramp: Sendable {
    package var start: Float
    package var xStep: Float
    package var yStep: Float

    package init(start: Double, xStep: Double, yStep: Double) {
        self.start = Float(start)
        self.xStep = Float(xStep)
        self.yStep = Float(yStep)
    }
}

package struct RoundedShape: Sendable {
    /// How many pixels each sample's centre lies inside each edge.
    package var left: Ramp
    package var right: Ramp
    package var top: Ramp
    package var bottom: Ramp
    /// The corners' radii in pixels, from left to right and from top to bottom. 0 for sharp corners.
    package var radii: SIMD2<Float>
    /// Whether the result is divided by what the straight edges alone would cover.
    package var isCornersOnly: Bool

    package init(left: Ramp, right: Ramp, top: Ramp, bottom: Ramp, radii: SIMD2<Float>, isCornersOnly: Bool) {
        self.left = left
        self.right = right
        self.top = top
        self.bottom = bottom
        self.radii = radii
        self.isCornersOnly = isCornersOnly
    }
}

package struct Disc: Sendable {
    /// In pixels from the block's corner.
    package var center: SIMD2<Float>
    package var radii: SIMD2<Float>
    /// Premultiplied colour, and alpha.
    package var color: SIMD4<Float>

    package init(center: SIMD2<Float>, radii: SIMD2<Float>, color: SIMD4<Float>) {
        self.center = center
        self.radii = radii
        self.color = color
    }
}

package enum BlendFormula: CaseIterable, Sendable {
    case multiply, screen, overlay, darken, lighten, difference, softLight, add
}

/// Entries along one axis or three. A channel's value v is at entry v × `gain` + `offset`, clamped to the table.
package struct LookupTable {
    package var entries: UnsafePointer<SIMD4<Float>>
    package var size: Int
    package var gain: Weights
    package var offset: Weights

    package init(entries: UnsafePointer<SIMD4<Float>>, size: Int, gain: Weights, offset: Weights) {
        self.entries = entries
        self.size = size
        self.gain = gain
        self.offset = offset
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

package struct ColorDifferenceKeyParameters: Sendable {
    /// The amount of screen in a colour is the smaller of its sums with these.
    package var lowSide: Weights
    package var highSide: Weights
    /// What is subtracted for each unit of screen that is left in a colour.
    package var spill: Weights
    package var clipBlack: Float
    /// Above `clipBlack`.
    package var clipWhite: Float
    /// The highest value that the colour may keep.
    package var ceiling: Float

    package init(
        lowSide: Weights, highSide: Weights, spill: Weights, clipBlack: Float, clipWhite: Float, ceiling: Float = 1
    ) {
        self.ceiling = ceiling
        self.lowSide = lowSide
        self.highSide = highSide
        self.spill = spill
        self.clipBlack = clipBlack
        self.clipWhite = clipWhite
    }
}

/// The key's maps (see `KeyMaps`), enlarged to the pixels that are being keyed.
package struct KeyGuides: Sendable {
    package var screen: ColorBlocks
    package var subject: ColorBlocks
    /// Alpha is multiplied by `presence`, and is at least `core`.
    package var presence: Block<Float>
    package var core: Block<Float>
    /// The part of the luma that is finer than chroma can be.
    package var detail: Block<Float>

    package init(
        screen: ColorBlocks, subject: ColorBlocks, presence: Block<Float>, core: Block<Float>, detail: Block<Float>
    ) {
        self.screen = screen
        self.subject = subject
        self.presence = presence
        self.core = core
        self.detail = detail
    }
}
