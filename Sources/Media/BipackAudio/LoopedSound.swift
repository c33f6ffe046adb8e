import BipackCore

/// A stretch of sound, over and over. Each round starts at its own nearest sample, so that none drifts.
final class LoopedSound: SoundStream {
    private let loop: Loop
    private let sampleRate: Int
    private let edges: DeclickFades
    private let open: (Rational) throws -> any SoundStream
    private var position: Int
    private var stream: (any SoundStream)?

    /// - Parameters:
    ///   - elapsed: The seconds of it that come before reading begins. They may be more than a round.
    ///   - open: Opens the file at one of its times.
    init(
        _ loop: Loop, softensSeam: Bool, after elapsed: Rational, sampleRate: Int,
        open: @escaping (Rational) throws -> any SoundStream
    ) {
        self.loop = loop
        self.sampleRate = sampleRate
        self.open = open
        edges = DeclickFades(atStart: softensSeam, atEnd: softensSeam, sampleRate: sampleRate)
        position = max(0, (elapsed * Rational(sampleRate)).rounded)
    }

    func read(_ count: Int) throws -> [StereoSample] {
        let length = loop.length
        var result: [StereoSample] = []
        while result.count < count {
            let number = ((Rational(position) + Rational(1, 2)) / length).ceiling - 1
            let round = (Rational(number) * length).rounded..<max(position + 1, (Rational(number + 1) * length).rounded)
            let part = position..<min(round.upperBound, position + count - result.count)
            let samples = try samples(from: max(0, position - round.lowerBound), count: part.count)
            result += zip(part, samples).map {
                loop.bridged($1, at: max($0, round.lowerBound), in: round) * edges.gain(at: $0, in: round)
            }
            position = part.upperBound
            stream = position < round.upperBound ? stream : nil
        }
        return result
    }

    private func samples(from offset: Int, count: Int) throws -> [StereoSample] {
        if let whole = loop.samples { return Array(whole[offset..<offset + count]) }
        let stream = try stream ?? open(loop.times.lowerBound + Rational(offset, sampleRate))
        self.stream = stream
        return try stream.read(count)
    }
}
