/// Film that is stored frame by frame, and timed for 60 fields a second by showing frames for three fields and two in
/// turn. The uneven times belong to the television and not to the film.
struct Pulldown {
    /// In ticks.
    private let field: Double
    private let starts: [Int]
    /// The fields that each frame but the last shows for; nil for any other time.
    private let lengths: [Int?]

    /// Nil unless a good part of the frames have that rhythm.
    init?(starts: [Int], timeBase: Rational) {
        let field = (Rational(1001, 60_000) / timeBase).double
        guard field >= 8 else { return nil }
        let lengths = zip(starts, starts.dropFirst()).map { start, next in
            [2, 3].first { abs(Double(next - start) / field - Double($0)) < 0.07 }
        }
        let rounds = lengths.indices.dropLast(3).count { lengths[$0..<$0 + 4] == [3, 2, 3, 2] }
        guard 10 * rounds > starts.count else { return nil }
        self.field = field
        self.starts = starts
        self.lengths = lengths
    }

    /// The film's rate, if all of it is film.
    var rate: FrameRate? {
        let fits = starts.enumerated().allSatisfy { abs(Double($1) / field - 2.5 * Double($0)) < 1.2 }
        return fits ? FrameRate(Rational(24_000, 1001)) : nil
    }

    /// With each frame between a long and a short time moved by a quarter of a field, which makes those times equal.
    var evenStarts: [Int] {
        starts.indices.map { index in
            guard index > 0, index < lengths.count, let before = lengths[index - 1], let after = lengths[index] else {
                return starts[index]
            }
            return starts[index] + Int(Double(after - before) * field / 4)
        }
    }
}
