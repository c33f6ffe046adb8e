import BipackCore
import BipackPlan

/// A sound from one of its times backwards. It is decoded forwards, a block at a time.
final class ReversedSound: SoundStream {
    /// In seconds. Each block opens the file again.
    private static let blockDuration = 4

    private let sampleRate: Int
    private let open: (Rational) throws -> any SoundStream
    /// Where the block that was last read begins.
    private var time: Rational
    /// In the file's order, so the next sample is the last.
    private var ready: [StereoSample] = []

    /// - Parameter open: Opens the file at one of its times.
    init(from time: Rational, sampleRate: Int, open: @escaping (Rational) throws -> any SoundStream) {
        self.time = time
        self.sampleRate = sampleRate
        self.open = open
    }

    func read(_ count: Int) throws -> [StereoSample] {
        while ready.count < count {
            time = time - Rational(Self.blockDuration)
            ready = try open(time).read(Self.blockDuration * sampleRate) + ready
        }
        defer { ready.removeLast(count) }
        return ready.suffix(count).reversed()
    }
}

extension SoundProvider {
    /// Opens a track's file in the direction in which the track plays.
    ///
    /// - Parameters:
    ///   - time: For a reversed track, the time as it would be if `range` were recorded backwards.
    ///   - range: The stretch of the file that the track plays.
    func sound(of track: MixPlan.Track, from time: Rational, in range: Range<Rational>, sampleRate: Int) throws
        -> any SoundStream
    {
        let open = { try self.sound(of: track.file, track: track.number, from: $0, sampleRate: sampleRate) }
        guard track.timeMap.isReversed else { return try open(time) }
        return ReversedSound(from: range.lowerBound + range.upperBound - time, sampleRate: sampleRate, open: open)
    }
}
