import BipackCore
import BipackMedia

/// Mixes and encodes the sound of an export a few seconds ahead of the writer, on a thread for each. Where the video
/// is copied, these two are all the work.
final class SoundPipeline {
    /// The frames whose sound is one job, and the most jobs that are under way.
    private static let framesInAJob = 30
    private static let backlog = 8

    private let sound: MixedSound
    private let encode: ([StereoSample]?) throws -> [Packet]
    private let mixing: Worker
    private let encoding: Worker
    private var unmixed: Range<Int>
    private var jobs: [Pending<[Packet]>] = []
    private var ready: ArraySlice<Packet> = []

    /// - Parameter encode: Is given nil at the end.
    init(_ sound: MixedSound, frames: Range<Int>, threads: Int, encode: @escaping ([StereoSample]?) throws -> [Packet])
    {
        self.sound = sound
        self.encode = encode
        mixing = Worker(isThreaded: threads > 1)
        encoding = Worker(isThreaded: threads > 1)
        unmixed = frames
    }

    /// Nil after the last.
    func next() throws -> Packet? {
        while ready.isEmpty {
            while jobs.count < Self.backlog, !unmixed.isEmpty {
                startJob()
            }
            guard !jobs.isEmpty else { return nil }
            ready = try jobs.removeFirst().wait()[...]
        }
        return ready.popFirst()
    }

    private func startJob() {
        let frames = unmixed.prefix(Self.framesInAJob)
        unmixed = unmixed.dropFirst(frames.count)
        let mixed = mixing.submit { [sound] in try frames.flatMap(sound.samples) }
        jobs.append(encoding.submit { [encode] in try encode(mixed.wait()) })
        if unmixed.isEmpty {
            jobs.append(encoding.submit { [encode] in try encode(nil) })
        }
    }
}
