import BipackCore
import BipackEngine
import BipackMedia
import BipackProject
import FoundationEssentials

/// How a project is exported. What is nil is left to the output's name, as on the command line.
public struct ExportSettings: Hashable, Sendable {
    /// The first time to export.
    public var from: MediaTime?
    /// The time to stop before.
    public var to: MediaTime?
    /// The same layout, smaller or larger.
    public var scale: Double?
    /// `h264`, `hevc`, `vp9`, `av1`, `prores`, `ffv1`, or the name of an FFmpeg encoder.
    public var codec: String?
    /// The quality; lower is better and larger.
    public var crf: Double?
    /// The encoder's effort, from `ultrafast` to `veryslow`.
    public var preset: String?
    /// Bits a second, in place of `crf`.
    public var bitrate: Int?
    /// False leaves the sound out.
    public var includesAudio = true
    /// `aac`, `opus`, `alac`, `flac`, `pcm`, or the name of an FFmpeg encoder.
    public var audioCodec: String?
    /// In hertz.
    public var sampleRate: Int?
    /// 1 or 2.
    public var channels: Int?
    /// The loudness, in LUFS, that the sound is brought to.
    public var loudness: Double?

    /// Copies the video and the sound that the project leaves untouched, and encodes only the rest. The output then has
    /// the format of its main source, and `crf` and `preset` apply to the encoded stretches.
    public var copiesUntouched = false
    /// A folder that keeps encoded segments, so that an export encodes only what no earlier one has.
    public var cacheFolder: String?
    /// The bytes that the cache is cut down to after an export, by removing what was used longest ago.
    public var cacheLimit = 10_000_000_000
    /// Encodes only this share of the segments into the cache, and writes no output. An export without it joins them.
    public var shard: Shard?
    package var followsShards = false
    /// What the output keeps of the recordings that it is cut from.
    package var original: Original?
    /// The files that the caller will write beside the output, which must not be inputs either.
    package var otherOutputs: [String] = []

    /// One of several equal shares of an export.
    public struct Shard: Hashable, Sendable {
        let index, count: Int

        /// `index` counts from 0.
        public init(_ index: Int, of count: Int) {
            self.index = index
            self.count = count
        }
    }

    /// All as the output's name suggests.
    public init() {}
}

/// How far an export is.
public struct ExportProgress: Hashable, Sendable {
    /// The frames that have been drawn, copied, or found in the cache.
    public let framesDone: Int
    /// The frames in all.
    public let frameCount: Int

    /// The share of the work that is done, from 0 to 1. A frame that is copied or cached counts for very little.
    public let fraction: Double
}

extension Project {
    /// Writes the project to a file, whose extension chooses the format, and returns the warnings.
    ///
    /// The file is replaced only when it is complete. If the export fails or its task is cancelled, what was there stays,
    /// and nothing else is left behind. `progress` is called after each frame, on the export's own thread.
    @discardableResult
    public func export(
        to url: URL, settings: ExportSettings = ExportSettings(), in context: RenderContext = RenderContext(),
        progress: @escaping @Sendable (ExportProgress) -> Void = { _ in }
    ) async throws -> [Diagnostic] {
        try await exportWithReport(to: url, settings: settings, in: context, progress: progress).warnings
    }

    /// Does the same as `export`, and also tells how many frames were copied, cached and encoded.
    public func exportWithReport(
        to url: URL, settings: ExportSettings = ExportSettings(), in context: RenderContext = RenderContext(),
        progress: @escaping @Sendable (ExportProgress) -> Void = { _ in }
    ) async throws -> ExportReport {
        try await export(
            toPath: withBipackErrors { try url.filePath }, settings: settings, in: context, progress: progress)
    }

    /// Writes the frame that shows at a time as a PNG or JPEG file, and returns the warnings.
    @discardableResult
    public func exportFrame(
        at time: MediaTime, to url: URL, scale: Double = 1, in context: RenderContext = RenderContext()
    )
        async throws -> [Diagnostic]
    {
        var settings = ExportSettings()
        settings.scale = scale
        return try await export(
            toPath: withBipackErrors { try url.filePath }, frameAt: time, settings: settings, in: context
        ).warnings
    }

    /// The path stays as it was typed, for messages, and may be `-` for standard output.
    package func export(
        toPath path: String, frameAt time: MediaTime? = nil, settings: ExportSettings, in context: RenderContext,
        progress: @escaping @Sendable (ExportProgress) -> Void = { _ in }
    ) async throws -> ExportReport {
        try await context.perform { environment in
            let export = try checkedExport(to: path, frameAt: time, settings: settings, in: environment)
            let outcome = try export.run { progress(ExportProgress(framesDone: $0, frameCount: $1, fraction: $2)) }
            return ExportReport(outcome, warnings: environment.resources.warnings.all.map(Diagnostic.init))
        }
    }

    package func checkExport(toPath path: String, settings: ExportSettings, in context: RenderContext) async throws {
        try await context.perform { _ = try checkedExport(to: path, frameAt: nil, settings: settings, in: $0) }
    }

    /// Checks an export that is to be shared out.
    package func segmentCount(toPath path: String, settings: ExportSettings, in context: RenderContext) throws -> Int {
        try checkedExport(to: path, frameAt: nil, settings: settings, in: context.environment()).segmentCount()
    }

    private func checkedExport(
        to path: String, frameAt time: MediaTime?, settings: ExportSettings, in environment: RenderEnvironment
    )
        throws -> Export
    {
        var request = try settings.request(for: path)
        request.cache.map(environment.resources.media.keepScans)
        let instant = try time?.time(named: "time")
        request.selection = instant.map { .frame(at: $0) } ?? request.selection
        let scale = try ExportRanges.scale.checking(settings.scale, named: "scale") ?? 1
        return try Export(document.prepare(drawnAt: instant ?? .zero, scale: scale, in: environment), request: request)
    }
}

extension ExportSettings {
    fileprivate func request(for path: String) throws -> ExportRequest {
        var request = ExportRequest(output: path)
        var sound = SoundOptions()
        request.selection = .range(from: try from?.time(named: "from"), to: try to?.time(named: "to"))
        request.video.codec = codec
        request.video.preset = preset
        sound.codec = audioCodec
        request.video.crf = try ExportRanges.crf.checking(crf, named: "crf")
        request.video.bitsPerSecond = try ValueFormat.whole(ExportRanges.bitsPerSecond).checking(
            bitrate.map(Double.init), named: "bitrate")
        request.loudness = try ExportRanges.loudness.checking(loudness, named: "loudness")
        sound.chosenRate = try ValueFormat.whole(SoundOptions.sampleRates).checking(
            sampleRate.map(Double.init), named: "sampleRate")
        sound.chosenChannels = try ExportRanges.channels.checking(channels.map(Double.init), named: "channels")
        sound.usualRate = original?.sampleRate?.clamped(to: SoundOptions.sampleRates) ?? sound.usualRate
        sound.usualChannels = original?.channels ?? sound.usualChannels
        sound.usualPCM = original?.hasDeepSound == true ? "pcm_s24le" : nil
        request.date = original?.date
        request.copies = copiesUntouched
        request.otherOutputs = otherOutputs
        request.sound = includesAudio ? sound : nil
        request.cache = cacheFolder.map { SegmentCache(in: $0, limit: cacheLimit) }
        request.shard = try shard.map { try BipackCore.Shard($0.index, of: $0.count) }
        request.followsShards = followsShards
        guard request.shard == nil || request.cache != nil else {
            throw Problem.invalid("shard", "has nowhere to put its segments", advice: "give a cache folder too")
        }
        return request
    }
}

extension ValueFormat {
    fileprivate func checking(_ number: Double?, named name: String) throws -> Value? {
        try number.map { try value(of: $0.projectValue.json, named: name) }
    }
}

extension MediaTime {
    func time(named name: String) throws -> Time { try ValueFormat.time.value(of: projectValue.json, named: name) }
}
