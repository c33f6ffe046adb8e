import BipackCore

/// A stretch of sound, over and over.
final class LoopedSound: SoundStream {

    private let sampleRate: Int
    /// In samples, and seldom a whole number of them. Each round starts at its own nearest, so that none drifts.
    private let length: Rational
    private let edges: DeclickFades
    private let open: (_ secondsIntoLoop: Rational) throws -> any SoundStream
    private var position: Int
    private let whole: LoopStore.Loop?
    private var stream: (any SoundStream)?

    /// - Parameters:
    ///   - loop: The stretch of the file that repeats.
    ///   - whole: Its samples, if they are kept.
    ///   - sourceTime: Where reading begins. Past the end of the loop, it is in a later round.
    ///   - open: Opens the file at one of its times.
    init(
        _ loop: Range<Rational>, whole: LoopStore.Loop?, softensSeam: Bool, from sourceTime: Rational, sampleRate: Int,
        open: @escaping (Rational) throws -> any SoundStream
    ) {
        self.sampleRate = sampleRate
        self.whole = whole
        self.open = { try open(loop.lowerBound + $0) }
        length = max(1, loop.length * Rational(sampleRate))
        edges = DeclickFades(atStart: softensSeam, atEnd: softensSeam, sampleRate: sampleRate)
        position = max(0, ((sourceTime - loop.lowerBound) * Rational(sampleRate)).rounded)
    }

    func read(_ count: Int) throws -> [StereoSample] {
        var result: [StereoSample] = []
        while result.count < count {
            let number = ((Rational(position) + Rational(1, 2)) / length).ceiling - 1
            let round = (Rational(number) * length).rounded..<max(position + 1, (Rational(number + 1) * length).rounded)
            let part = position..<min(round.upperBound, position + count - result.count)
            let samples = try samples(from: max(0, position - round.lowerBound), count: part.count)
            result += zip(part, samples).map { $1 * edges.gain(at: $0, in: round) }
            position = part.upperBound
            stream = position < round.upperBound ? stream : nil
        }
        return result
    }

    private func samples(from offset: Int, count: Int) throws -> [StereoSample] {
        guard let whole else {
            let stream = try stream ?? open(Rational(offset, sampleRate))
            self.stream = stream
            return try stream.read(count)
        }
        return Array(whole.samples[offset..<offset + count])
    }
}
