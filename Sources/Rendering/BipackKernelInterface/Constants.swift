// Numbers that the CPU renderer's loops and the GL renderer's GLSL share. `Block` says why they are always inlined.

/// Those of the HLG and PQ transfer functions, under the names that ITU-R BT.2100 gives them.
@usableFromInline
package enum BT2100 {
    @inlinable @inline(__always) package static var a: Float { 0.17883277 }
    @inlinable @inline(__always) package static var b: Float { 0.28466892 }
    @inlinable @inline(__always) package static var c: Float { 0.55991073 }
    /// For a display of 1,000 nits.
    @inlinable @inline(__always) package static var systemGamma: Float { 1.2 }

    @inlinable @inline(__always) package static var m1: Float { 0.1593017578125 }
    @inlinable @inline(__always) package static var m2: Float { 78.84375 }
    @inlinable @inline(__always) package static var c1: Float { 0.8359375 }
    @inlinable @inline(__always) package static var c2: Float { 18.8515625 }
    @inlinable @inline(__always) package static var c3: Float { 18.6875 }
}

/// The noise at (x, y) is the fraction of (x × `across` + y × `down`) ÷ 65,536. This is the R2 sequence, which is
/// spread nearly as evenly as blue noise and needs no table.
@usableFromInline
package enum Dither {
    @inlinable @inline(__always) package static var across: Int { 49_471 }
    @inlinable @inline(__always) package static var down: Int { 37_345 }
    /// In steps, from the lowest to the highest. It is below 1, so that a value which is a whole step stays one.
    @inlinable @inline(__always) package static var amplitude: Float { 0.96 }
}

/// Where alpha is made to grow, a pixel has little colour of its own. Its premultiplied surroundings are added to it,
/// times `weight` × (1 − its alpha ÷ `limit`).
@usableFromInline
package enum Bleed {
    @inlinable @inline(__always) package static var weight: Float { 0.05 }
    @inlinable @inline(__always) package static var limit: Float { 0.5 }
}

/// How a warp averages what a pixel covers. Along each axis of the output, a pixel that spans s source pixels is read
/// ⌈s − `slack`⌉ times, at even steps over s − `slack` − 1 of them. So the reads draw together as they become one.
@usableFromInline
package enum Footprint {
    @inlinable @inline(__always) package static var slack: Float { 0.25 }
    @inlinable @inline(__always) package static var mostReads: Float { 16 }
}
