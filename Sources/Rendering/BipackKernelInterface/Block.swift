/// A rectangle of samples in memory that someone else owns.
///
/// Everything here that the loops call is always inlined. A copy left out of line would be one weak symbol in both
/// builds of the loops, and the linker could give the AVX2 one to a processor without AVX2.
@usableFromInline
package struct Block<Sample>: @unchecked Sendable {
    @usableFromInline package let base: UnsafeMutablePointer<Sample>
    /// Samples from one row to the next.
    @usableFromInline package let stride: Int
    @usableFromInline package let width: Int
    @usableFromInline package let height: Int

    @inlinable @inline(__always)
    package init(base: UnsafeMutablePointer<Sample>, stride: Int, width: Int, height: Int) {
        self.base = base
        self.stride = stride
        self.width = width
        self.height = height
    }

    @inlinable @inline(__always)
    package subscript(row: Int) -> UnsafeMutablePointer<Sample> { base + row * stride }

    /// A part of the block. The loops check nothing, so this is where bounds are checked.
    @inlinable @inline(__always)
    package func part(x: Int, y: Int, width: Int, height: Int) -> Block {
        precondition(x >= 0 && width >= 0 && x + width <= self.width, "columns outside the block")
        precondition(y >= 0 && height >= 0 && y + height <= self.height, "rows outside the block")
        return Block(base: self[y] + x, stride: stride, width: width, height: height)
    }
}

/// The three colour planes of one area, all of one size.
package struct ColorBlocks: Sendable {
    package var first: Block<Float>
    package var second: Block<Float>
    package var third: Block<Float>

    package init(_ first: Block<Float>, _ second: Block<Float>, _ third: Block<Float>) {
        self.first = first
        self.second = second
        self.third = third
    }
}
