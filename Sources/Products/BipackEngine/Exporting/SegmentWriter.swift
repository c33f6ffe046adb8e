import BipackCore
import BipackMedia

/// Writes the segments of an export into its output, in order.
struct SegmentWriter {
    let segments: [Segment]
    let output: any MediaWriter
    /// What messages call the output.
    let outputName: String
    let pipeline: FramePipeline
    /// Nil if there is no sound, or if the output takes it as packets.
    let mixedSound: MixedSound?

    /// - Parameter progress: Counts the rendered and copied frames. Cached ones were counted when they were found or encoded.
    func write(progress: FrameCounter) throws {
        let firstFrame = segments.first?.frames.lowerBound ?? 0
        for (segment, next) in zip(segments, segments.dropFirst().map(\.source) + [nil]) {
            try within(outputName) { try output.beginSegment(at: segment.frames.lowerBound - firstFrame) }
            switch segment.source {
            case .rendered: try render(segment.frames, progress: progress)
            case .cached(let key, let cache): try cache.writeSegment(segment.frames, key: key)
            case .copied(let run, let copier):
                try copier.write(run, progress: progress)
                if case .rendered = next { copier.close() }
            }
        }
        try within(outputName, output.finish)
    }

    private func render(_ frames: Range<Int>, progress: FrameCounter) throws {
        try pipeline.run(frames, progress: progress) { frame, picture in
            let samples = try mixedSound?.samples(ofFrame: frame) ?? []
            try within(outputName) { try output.write(picture, sound: samples) }
        }
    }
}
