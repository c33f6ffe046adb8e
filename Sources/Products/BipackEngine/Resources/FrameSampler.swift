import BipackCPU
import BipackCore
import BipackMedia
import BipackPlan

/// Samples the colours of a few frames of a file. The chroma key finds its screen in them.
final class FrameSampler: Sendable {
    /// About this many points in a frame: enough for steady statistics, and quick to sort.
    private static let pointCount = 10_000.0

    private let media: MediaLibrary
    private let warnings: Warnings
    private let known = Locked<[ColorSpace: [String: [SampledFrame]]]>([:])

    init(media: MediaLibrary, warnings: Warnings) {
        self.media = media
        self.warnings = warnings
    }

    /// The colours are those that a key sees in that working space.
    func samples(of path: String, in space: ColorSpace) throws -> [SampledFrame] {
        if let samples = known.withLock({ $0[space]?[path] }) { return samples }
        let file = try media.file(path)
        // Each frame gets a thread, since nothing else can start until the screen is known.
        let frames = Self.framesToSample(in: file)
        let workers = frames.map { _ in Worker(isThreaded: usableCores > 1) }
        let pending = zip(workers, frames).map { [warnings] worker, frame in
            worker.submit { try Self.sample(file.pictures(warnings: warnings).onlyPicture(at: frame), in: space) }
        }
        let samples = try withExtendedLifetime(workers) { try pending.map { try $0.wait() } }
        known.withLock { $0[space, default: [:]][path] = samples }
        return samples
    }

    /// Key frames from the beginning, the middle and the end, since they decode at once.
    private static func framesToSample(in file: MediaFile) -> [Int] {
        let keys = file.keyFrames
        let spread = Set([1, 3, 5].map { keys[keys.count * $0 / 6] })
        // If a clip has one key frame, that is its first, which may be the black start of a fade.
        let later = min(30, (file.facts.picture?.frames.count ?? 0) / 2)
        return (keys.count > 1 ? spread : spread.union([later])).sorted()
    }

    /// Single pixels and not averages, since the noise of the screen is part of what is measured.
    private static func sample(_ picture: Picture, in space: ColorSpace) throws -> SampledFrame {
        // Eight bits would be dithered.
        let color = ColorDescription(space: space, bitDepth: space.isHDR || picture.format.bitDepth > 8 ? 16 : 8)
        let frame = SourceFrame(.file(""), hasAlpha: picture.format.hasAlpha)
        var layer = LayerPlan(SourcePlan(.frame(frame), resolution: picture.size), size: picture.size.size)
        let renderer = CPURenderer(output: .rgba, threads: 1)
        let row = PixelSize(picture.size.width, 1)
        let step = max(1, Int((Double(picture.size.area) / pointCount).squareRoot()))
        // Only the rows that are sampled are drawn.
        let colors = try stride(from: 0, to: picture.size.height, by: step).flatMap { y in
            layer.transform = Transform(move: Point(0, -Double(y)))
            let plan = FramePlan(size: row, color: color, root: GroupPlan(canvas: row.size, layers: [layer]))
            let rgb = try renderer.render(plan, pictures: [frame: picture])
            return stride(from: 0, to: row.width, by: step).map { x -> Components? in
                let value = { (plane: Int) in
                    Double(rgb.sample(plane: plane, x: x, y: 0)) / rgb.format.levels(ofPlane: plane).span
                }
                let sdr = pointwiseMax(space.values(Components(value(0), value(1), value(2)), in: .bt709), .zero)
                return value(3) < 0.5 ? nil : sdr / max(1, sdr.max())
            }
        }
        let size = PixelSize((picture.size.width - 1) / step + 1, (picture.size.height - 1) / step + 1)
        return SampledFrame(size: size, colors: colors)
    }
}
