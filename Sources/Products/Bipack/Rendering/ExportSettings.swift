import BipackCore
import BipackEngine
import BipackMedia
import BipackProject

/// How a project is exported. What is nil is left to the output's name, as on the command line.
public struct ExportSettings: Hashable, Sendable {
    /// The first time to export.
    public var from: MediaTime?
    /// The time to stop before.
    public var to: MediaTime?
    /// The same layout, smaller or larger.
    public var scale: Double?
    /// In place of `scale`: the same layout, as large as fits within this width and `height`. Either may be nil.
    public var width: Int?
    /// See `width`.
    public var height: Int?
    /// Frames a second, in place of the project's. Its timing stays as it is.
    public var frameRate: Double?
    /// In place of the project's.
    public var colorSpace: WorkingSpace?
    /// The bits of a sample: 8 or 10. Nil is 10 for HDR and ProRes, and else 8.
    public var depth: Int?
    /// The most frames from one key frame to the next.
    public var gop: Int?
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
    /// `aac`, `opus`, `alac`, `flac`, `mp3`, `pcm`, or the name of an FFmpeg encoder.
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
    /// In place of `frameRate`, for a fraction that no `Double` spells.
    package var exactFrameRate: FrameRate?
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

extension ExportSettings {
    var overrides: Overrides {
        get throws {
            var overrides = Overrides()
            overrides.scale = try ExportRanges.scale.checking(scale, named: "scale") ?? 1
            overrides.width = try ExportRanges.side.checking(width.map(Double.init), named: "width")
            overrides.height = try ExportRanges.side.checking(height.map(Double.init), named: "height")
            overrides.rate = try exactFrameRate ?? ValueFormat.rate.checking(frameRate, named: "frameRate")
            overrides.colorSpace = try colorSpace.map {
                try ValueFormat.cases.value(of: $0.projectValue.json, named: "colorSpace")
            }
            guard scale == nil || !overrides.hasBox else {
                throw Problem.invalid(nil, "a scale and a size exclude each other", advice: "give one of them")
            }
            return overrides
        }
    }

    func request(for path: String) throws -> ExportRequest {
        var request = ExportRequest(output: path)
        var sound = SoundOptions()
        request.selection = .range(from: try from?.time(named: "from"), to: try to?.time(named: "to"))
        request.video.codec = codec
        request.video.preset = preset
        request.video.bitDepth = try ExportRanges.depth.checking(depth.map(Double.init), named: "depth")
        request.video.longestGOP = try ExportRanges.gop.checking(gop.map(Double.init), named: "gop")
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
        request.video.deepSourceCodecs = original?.deepCodecs ?? []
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
