import BipackCore
import CFFmpeg

extension SoundStream {
    /// The integrated loudness of the next samples in LUFS, by EBU R 128. Nil if they are silent or under 0.4 s.
    package func loudness(ofNext count: Int, options: SoundOptions, cancellation: Cancellation? = nil) throws -> Double?
    {
        let source = FilterGraph.soundSource(rate: options.sampleRate, channels: options.channels)
        let graph = try FilterGraph(source + ",ebur128=metadata=1,abuffersink")
        var latest: Double?
        func takeReadings() throws {
            while let frame = try graph.pull() {
                let reading = av_dict_get(frame.raw.pointee.metadata, "lavfi.r128.I", nil, AV_DICT_MATCH_CASE)
                latest = reading.flatMap { Double(String(cString: $0.pointee.value)) } ?? latest
            }
        }
        for first in stride(from: 0, to: count, by: options.sampleRate) {
            try cancellation?.check()
            let samples = try read(min(options.sampleRate, count - first))
            try graph.push(Frame(samples, channels: options.channels, rate: options.sampleRate, first: first))
            try takeReadings()
        }
        try graph.push(nil)
        try takeReadings()
        // −70 LUFS is the gate of R 128, and what the meter reports for silence.
        return latest.flatMap { $0 > -70 ? $0 : nil }
    }
}
