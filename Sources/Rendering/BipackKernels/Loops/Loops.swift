import BipackKernelInterface
import CSystem

/// The kernels, as loops that take eight pixels at a time.
///
/// This folder is compiled twice, for the baseline and for AVX2. Keep collections and other library generics out of it:
/// both builds would emit them under one name, and the linker keeps either. `scripts/check-baseline` guards that.
struct Loops: KernelSet {}

/// Sets every value from its place.
@inline(__always)
func set(_ block: Block<Float>, _ value: (_ x: Lanes, _ y: Lanes) -> Lanes) {
    for y in 0..<block.height {
        let values = block[y]
        let row = Integers(y).values
        @inline(__always) func body(_ span: Span) { values[span] = value(span.columns, row) }
        forEachSpan(of: block.width, body)
    }
}

/// Changes every value by itself.
@inline(__always)
func change(_ block: Block<Float>, _ rule: (Lanes) -> Lanes) {
    for y in 0..<block.height {
        let values = block[y]
        @inline(__always) func body(_ span: Span) { values[span] = rule(values[span]) }
        forEachSpan(of: block.width, body)
    }
}

/// Changes every colour by itself.
@inline(__always)
func change(_ color: ColorBlocks, into result: ColorBlocks, _ rule: (ColorLanes) -> ColorLanes) {
    for y in 0..<result.first.height {
        let pixels = Row(color, y)
        let results = Row(result, y)
        @inline(__always) func body(_ span: Span) { results[span] = rule(pixels[span]) }
        forEachSpan(of: result.first.width, body)
    }
}

/// A `Ramp`, ready for lanes.
struct Slope {
    private let start: Lanes
    private let xStep: Lanes
    private let yStep: Lanes

    @inline(__always) init(_ ramp: Ramp) {
        start = Lanes(ramp.start)
        xStep = Lanes(ramp.xStep)
        yStep = Lanes(ramp.yStep)
    }

    @inline(__always) func at(_ x: Lanes, _ y: Lanes) -> Lanes { (start + yStep * y) + xStep * x }
}

/// Starts fetching the samples that lie some rows below a run. A tile's rows are too short for the processor to learn
/// that by itself, and waiting for memory would otherwise be most of the cost of reading them.
///
/// It belongs inside a loop, since a processor drops most of the requests that come in one burst.
@inline(__always)
func prefetch<Sample>(below row: UnsafeMutablePointer<Sample>, at run: Span, in block: Block<Sample>, rows: Int = 8) {
    bipack_prefetch(row + rows * block.stride + run.x + 32)
}
