import CLanes

/// Eight floats that are worked on at once: the same value of eight neighbouring pixels.
struct Lanes: ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral {
    /// The outcome of a comparison in each lane.
    struct Mask {
        fileprivate let bits: SIMD8<Int32>

        /// A bit for each lane in which it holds.
        @inline(__always) var lanes: Int32 { lanes_mask_bits(bits) }
        @inline(__always) var holdsAnywhere: Bool { lanes != 0 }

        @inline(__always) func choose(_ ifTrue: Lanes, else ifFalse: Lanes) -> Lanes {
            Lanes(raw: lanes_choose(bits, ifTrue.raw, ifFalse.raw))
        }
    }

    let raw: SIMD8<Float>

    @inline(__always) init(raw: SIMD8<Float>) { self.raw = raw }
    @inline(__always) init(_ value: Float) { raw = lanes_repeat(value) }
    /// Four bytes from each of eight places.
    @inline(__always) init(at place: (_ lane: Int) -> UnsafeRawPointer) {
        @inline(__always) func read(_ lane: Int) -> Float { place(lane).loadUnaligned(as: Float.self) }
        raw = lanes_of(read(0), read(1), read(2), read(3), read(4), read(5), read(6), read(7))
    }
    @inline(__always) init(floatLiteral value: Float) { self.init(value) }
    @inline(__always) init(integerLiteral value: Float) { self.init(value) }

    @inline(__always) static func + (a: Lanes, b: Lanes) -> Lanes { Lanes(raw: lanes_add(a.raw, b.raw)) }
    @inline(__always) static func - (a: Lanes, b: Lanes) -> Lanes { Lanes(raw: lanes_subtract(a.raw, b.raw)) }
    @inline(__always) static func * (a: Lanes, b: Lanes) -> Lanes { Lanes(raw: lanes_multiply(a.raw, b.raw)) }
    @inline(__always) static func / (a: Lanes, b: Lanes) -> Lanes { Lanes(raw: lanes_divide(a.raw, b.raw)) }
    @inline(__always) static func < (a: Lanes, b: Lanes) -> Mask { Mask(bits: lanes_less(a.raw, b.raw)) }
    @inline(__always) static func <= (a: Lanes, b: Lanes) -> Mask { Mask(bits: lanes_at_most(a.raw, b.raw)) }
    @inline(__always) static func > (a: Lanes, b: Lanes) -> Mask { b < a }
    @inline(__always) static func >= (a: Lanes, b: Lanes) -> Mask { b <= a }

    @inline(__always) var squareRoot: Lanes { Lanes(raw: lanes_square_root(raw)) }
    @inline(__always) var magnitude: Lanes { (bits & Integers(0x7FFF_FFFF)).asBits }
    /// Towards zero. It must fit 32 bits.
    @inline(__always) var truncated: Integers { Integers(raw: lanes_truncate(raw)) }
    @inline(__always) var bits: Integers { Integers(raw: lanes_bits(raw)) }

    @inline(__always) static var picksQuickly: Bool { lanes_pick_is_quick() }
    /// Each lane takes the one that it names, from 0 to 7.
    @inline(__always) func picking(_ lanes: Integers) -> Lanes { Lanes(raw: lanes_pick(raw, lanes.raw)) }
}

/// Eight 32-bit integers, which wrap around.
struct Integers {
    let raw: SIMD8<Int32>

    @inline(__always) init(raw: SIMD8<Int32>) { self.raw = raw }
    @inline(__always) init(_ value: Int) { raw = lanes_repeat_integer(Int32(truncatingIfNeeded: value)) }

    @inline(__always) static func + (a: Self, b: Self) -> Self { Self(raw: lanes_add_integers(a.raw, b.raw)) }
    @inline(__always) static func * (a: Self, b: Self) -> Self { Self(raw: lanes_multiply_integers(a.raw, b.raw)) }
    @inline(__always) static func & (a: Self, b: Self) -> Self { Self(raw: lanes_and(a.raw, b.raw)) }
    @inline(__always) static func | (a: Self, b: Self) -> Self { Self(raw: lanes_or(a.raw, b.raw)) }
    @inline(__always) static func ^ (a: Self, b: Self) -> Self { Self(raw: lanes_xor(a.raw, b.raw)) }
    @inline(__always) static func << (a: Self, bits: Int32) -> Self { Self(raw: lanes_shift_left(a.raw, bits)) }
    @inline(__always) static func >> (a: Self, bits: Int32) -> Self { Self(raw: lanes_shift_right(a.raw, bits)) }

    /// From 0.
    @inline(__always) func clamped(upTo limit: Self) -> Self { Self(raw: lanes_clamp_integers(raw, limit.raw)) }

    @inline(__always) var values: Lanes { Lanes(raw: lanes_from_integers(raw)) }
    /// The floats that have these bits, for moving them about.
    @inline(__always) var asBits: Lanes { Lanes(raw: lanes_from_bits(raw)) }

    @inline(__always) subscript(lane: Int) -> Int { Int(raw[lane]) }
}

@inline(__always)
func smaller(_ a: Lanes, _ b: Lanes) -> Lanes { Lanes(raw: lanes_smaller(a.raw, b.raw)) }

@inline(__always)
func larger(_ a: Lanes, _ b: Lanes) -> Lanes { Lanes(raw: lanes_larger(a.raw, b.raw)) }

/// Not-a-number becomes `low`.
@inline(__always)
func clamp(_ value: Lanes, _ low: Lanes = 0, _ high: Lanes = 1) -> Lanes { smaller(larger(value, low), high) }

@inline(__always)
func interpolate(_ from: Lanes, _ to: Lanes, by share: Lanes) -> Lanes { from + share * (to - from) }

@inline(__always)
func length(_ x: Lanes, _ y: Lanes) -> Lanes { (x * x + y * y).squareRoot }

/// Rises from 0 to 1 with level ends.
@inline(__always)
func smoothstep(_ value: Lanes) -> Lanes {
    let rise = clamp(value)
    return rise * rise * (3 - 2 * rise)
}
