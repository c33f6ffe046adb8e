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

/// Red, green, blue and alpha side by side. Each is a sample less 32,768, in two's complement.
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

/// A place between two samples, which are given by their offsets in columns and rows.
package struct Probe: Sendable {
    package var near: (x: Int, y: Int)
    package var far: (x: Int, y: Int)
    /// From 0 at the near one to 1 at the far one.
    package var share: Float

    package init(near: (x: Int, y: Int), far: (x: Int, y: Int), share: Float) {
        self.near = near
        self.far = far
        self.share = share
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

/// A cube for R′G′B′ from 0 to 1 that gives one component. It is stored cell by cell, so that one read finds all eight
/// corners of a cell.
@usableFromInline
package struct CellCube {
    /// Opposite corners lie side by side. As steps in red, green and blue they are 111, 000, 100, 011, 010, 101, 001 and
    /// 110.
    package typealias Cell = SIMD8<Int16>

    /// What a value of 1 is stored as.
    @inlinable @inline(__always) package static var one: Float { 32767 }

    /// Red changes fastest and blue slowest. The last cell along each axis begins at 1.
    package var cells: UnsafePointer<Cell>
    package var size: Int

    package init(cells: UnsafePointer<Cell>, size: Int) {
        self.cells = cells
        self.size = size
    }
}

/// How much of each chroma is added to luma to give R′, G′ and B′.
package struct ChromaWeights: Sendable {
    package var crInRed: Float
    package var cbInGreen: Float
    package var crInGreen: Float
    package var cbInBlue: Float

    package init(red: SIMD3<Double>, green: SIMD3<Double>, blue: SIMD3<Double>) {
        crInRed = Float(red.z)
        cbInGreen = Float(green.y)
        crInGreen = Float(green.z)
        cbInBlue = Float(blue.y)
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
    /// As in `HueRange`.
    package var lowSide: Weights
    package var highSide: Weights
    package var ordinary: Weights
    /// The screen's usual colour.
    package var screen: Weights
    package var isGreen: Bool
    package var despill: Float
    package var clipBlack: Float
    /// Above `clipBlack`.
    package var clipWhite: Float
    /// The highest value that the colour may keep.
    package var ceiling: Float
    /// Whether the luma sharpens the chroma.
    package var sharpensChroma: Bool

    package init(
        lowSide: Weights, highSide: Weights, ordinary: Weights, screen: Weights, isGreen: Bool, despill: Float,
        clipBlack: Float, clipWhite: Float, ceiling: Float = 1, sharpensChroma: Bool
    ) {
        self.sharpensChroma = sharpensChroma
        self.ceiling = ceiling
        self.lowSide = lowSide
        self.highSide = highSide
        self.ordinary = ordinary
        self.screen = screen
        self.isGreen = isGreen
        self.despill = despill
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
    package var interior: Block<Float>
    package var redSlope: Block<Float>
    package var blueSlope: Block<Float>
    /// Of the luma, by the kernels of these names.
    package var detail: Block<Float>
    package var fineDetail: Block<Float>

    package init(
        screen: ColorBlocks, subject: ColorBlocks, presence: Block<Float>, core: Block<Float>, interior: Block<Float>,
        redSlope: Block<Float>, blueSlope: Block<Float>, detail: Block<Float>, fineDetail: Block<Float>
    ) {
        self.screen = screen
        self.subject = subject
        self.presence = presence
        self.core = core
        self.interior = interior
        self.redSlope = redSlope
        self.blueSlope = blueSlope
        self.detail = detail
        self.fineDetail = fineDetail
    }
}
