import CLanes

/// The columns of a row that a loop is at: eight, or at the row's end a single one, which then fills every lane.
/// So one body serves any width, and nothing outside the row is read or written.
struct Span {
    let x: Int
    let isWhole: Bool

    /// The column of each lane.
    @inline(__always) var columns: Lanes {
        let first = Lanes(Float(Int32(truncatingIfNeeded: x)))
        return isWhole ? first + Lanes(raw: SIMD8(0, 1, 2, 3, 4, 5, 6, 7)) : first
    }

    @inline(__always) func column(ofLane lane: Int) -> Int { isWhole ? x + lane : x }

    /// For a row of values with two to each of these columns.
    @inline(__always) func pairs(of values: (Span) -> Lanes) -> (even: Lanes, odd: Lanes) {
        let first = Span(x: 2 * x, isWhole: isWhole)
        guard isWhole else { return (values(first), values(first + 1)) }
        let low = values(first).raw
        let high = values(first + 8).raw
        return (Lanes(raw: lanes_evens(low, high)), Lanes(raw: lanes_odds(low, high)))
    }

    @inline(__always) static func + (span: Span, shift: Int) -> Span { Span(x: span.x + shift, isWhole: span.isWhole) }
}

/// A long `body` must be a function that is always inlined, or it stays a call that asks which kind of span it has.
@inline(__always)
func forEachSpan(of width: Int, _ body: (Span) -> Void) { forEachSpan(from: 0, to: width, body) }

@inline(__always)
func forEachSpan(from start: Int, to end: Int, _ body: (Span) -> Void) {
    var x = start
    while x + 8 <= end {
        body(Span(x: x, isWhole: true))
        x += 8
    }
    while x < end {
        body(Span(x: x, isWhole: false))
        x += 1
    }
}

/// The same for a body that may be given a column twice. The last span overlaps the one before it, in place of up to
/// seven single columns.
@inline(__always)
func forEachSpanOverlapping(of width: Int, _ body: (Span) -> Void) {
    guard width >= 8 else { return forEachSpan(of: width, body) }
    for turn in 0..<(width + 7) / 8 {
        body(Span(x: 8 * turn < width - 8 ? 8 * turn : width - 8, isWhole: true))
    }
}

/// The same, but with four spans in each iteration where they fit. `run` is given the first of them.
@inline(__always)
func forEachRun(of width: Int, _ run: (Span) -> Void, rest: (Span) -> Void) {
    let whole = width & -32
    for turn in 0..<whole / 32 {
        run(Span(x: 32 * turn, isWhole: true))
    }
    forEachSpan(from: whole, to: width, rest)
}

/// For a body so short that the loop's own overhead would be much of the work.
///
/// - Parameter ahead: Is given the first span of each run, to prefetch.
@inline(__always)
func forEachSpanUnrolled(of width: Int, _ body: (Span) -> Void, ahead: (Span) -> Void = { _ in }) {
    @inline(__always) func run(_ first: Span) {
        ahead(first)
        body(first)
        body(first + 8)
        body(first + 16)
        body(first + 24)
    }
    forEachRun(of: width, run, rest: body)
}

/// The same for a body that may be given a column twice, as in `forEachSpanOverlapping`.
@inline(__always)
func forEachSpanUnrolledOverlapping(of width: Int, _ body: (Span) -> Void, ahead: (Span) -> Void = { _ in }) {
    guard width >= 8 else { return forEachSpan(of: width, body) }
    forEachSpanUnrolled(of: width & -8, body, ahead: ahead)
    if width & 7 != 0 {
        body(Span(x: width - 8, isWhole: true))
    }
}

/// A type that planes are stored in.
protocol StoredSample {
    static var largest: Float { get }
    static func read(_ row: UnsafeMutablePointer<Self>, at span: Span) -> Lanes
    /// `values` are within the type's range, and lose their fractions if it has none.
    static func write(_ values: Lanes, to row: UnsafeMutablePointer<Self>, at span: Span)
}

extension UnsafeMutablePointer where Pointee: StoredSample {
    subscript(span: Span) -> Lanes {
        @inline(__always) get { Pointee.read(self, at: span) }
        @inline(__always) nonmutating set { Pointee.write(newValue, to: self, at: span) }
    }

    @inline(__always) fileprivate func vector<Vector: BitwiseCopyable>(at span: Span) -> Vector {
        UnsafeRawPointer(self + span.x).loadUnaligned(as: Vector.self)
    }

    @inline(__always) fileprivate func set<Vector: BitwiseCopyable>(_ vector: Vector, at span: Span) {
        UnsafeMutableRawPointer(self + span.x).storeBytes(of: vector, as: Vector.self)
    }
}

extension Float: StoredSample {
    @inline(__always) static var largest: Float { .greatestFiniteMagnitude }

    @inline(__always) static func read(_ row: UnsafeMutablePointer<Float>, at span: Span) -> Lanes {
        span.isWhole ? Lanes(raw: row.vector(at: span)) : Lanes(row[span.x])
    }

    @inline(__always) static func write(_ values: Lanes, to row: UnsafeMutablePointer<Float>, at span: Span) {
        if span.isWhole { row.set(values.raw, at: span) } else { row[span.x] = values.raw[0] }
    }
}

extension UInt8: StoredSample {
    @inline(__always) static var largest: Float { 255 }

    @inline(__always) static func read(_ row: UnsafeMutablePointer<UInt8>, at span: Span) -> Lanes {
        (span.isWhole ? Integers(raw: lanes_from_bytes(row.vector(at: span))) : Integers(Int(row[span.x]))).values
    }

    @inline(__always) static func write(_ values: Lanes, to row: UnsafeMutablePointer<UInt8>, at span: Span) {
        let bytes = lanes_to_bytes(values.truncated.raw)
        if span.isWhole { row.set(bytes, at: span) } else { row[span.x] = bytes[0] }
    }
}

extension UInt16: StoredSample {
    @inline(__always) static var largest: Float { 65535 }

    @inline(__always) static func read(_ row: UnsafeMutablePointer<UInt16>, at span: Span) -> Lanes {
        (span.isWhole ? Integers(raw: lanes_from_words(row.vector(at: span))) : Integers(Int(row[span.x]))).values
    }

    @inline(__always) static func write(_ values: Lanes, to row: UnsafeMutablePointer<UInt16>, at span: Span) {
        let words = lanes_to_words(values.truncated.raw)
        if span.isWhole { row.set(words, at: span) } else { row[span.x] = words[0] }
    }
}

extension UnsafeMutablePointer<UInt8> {
    /// Writes the four spans from `first` on, clamped to some limits, in far fewer steps than one by one.
    @inline(__always) func setRun(from first: Span, within limits: (UInt8, UInt8), to values: (Span) -> Lanes) {
        let a = values(first).truncated.raw
        let b = values(first + 8).truncated.raw
        let c = values(first + 16).truncated.raw
        let d = values(first + 24).truncated.raw
        set(lanes_to_run_of_bytes(a, b, c, d, limits.0, limits.1), at: first)
    }
}

extension UnsafeMutablePointer<Float> {
    /// Stores indices in a row of scratch. Reading them back one by one is far quicker than extracting them from lanes.
    subscript(indicesAt span: Span) -> Integers {
        @inline(__always) get { self[span].bits }
        @inline(__always) nonmutating set { self[span] = newValue.asBits }
    }

    @inline(__always) func index(ofLane lane: Int, at span: Span) -> Int {
        Int(UnsafeRawPointer(self + span.column(ofLane: lane)).load(as: Int32.self))
    }

    /// For a row with two samples to each column of the span.
    subscript(pairsAt span: Span) -> (even: Lanes, odd: Lanes) {
        @inline(__always) get { span.pairs { self[$0] } }
        @inline(__always) nonmutating set {
            let first = self + 2 * span.x
            let even = newValue.even.raw
            let odd = newValue.odd.raw
            guard span.isWhole else {
                first[0] = even[0]
                first[1] = odd[0]
                return
            }
            first[Span(x: 0, isWhole: true)] = Lanes(raw: lanes_zip_first(even, odd))
            first[Span(x: 8, isWhole: true)] = Lanes(raw: lanes_zip_second(even, odd))
        }
    }
}
