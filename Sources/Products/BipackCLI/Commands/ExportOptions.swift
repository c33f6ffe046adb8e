import Bipack
import BipackMedia
import BipackProject

extension Option {
    static let output = Option(
        "--output", short: "-o", "OUT",
        help: "The file to write: .mp4, .mov, .mkv, .webm, .gif, .webp, .y4m, .wav, .m4a, .mp3, .flac, .opus, "
            + "or numbered pictures such as frames/%04d.png or .jpg. - is Y4M on standard output.")
    static let from = Option("--from", "TIME", help: "The first time to export: seconds (1.5), 1:02.5 or frames (48f).")
    static let to = Option("--to", "TIME", help: "The time to stop before.")
    static let scale = Option("--scale", "FACTOR", help: "The same layout, smaller or larger: 0.5 is a quick draft.")
    static let size = Option(
        "--size", "WxH", help: "The same layout, as large as fits within that. One side may be auto.")
    static let fps = Option(
        "--fps", "RATE", help: "Another frame rate, such as 25 or 30000/1001. The timing stays as it is.")
    static let colorSpace = Option(
        "--color-space", "NAME", choices: ColorSpaceChoice.names,
        help: "In place of the project's: sdr, hlg, pq, or source for the first video's.")
    static let depth = Option(
        "--depth", "8|10", choices: ["8", "10"],
        help: "The bits of a sample. Default: 10 for HDR and ProRes, and else 8.")
    static let gop = Option("--gop", "N", help: "The most frames from one key frame to the next.")
    static let threads = Option(
        "--threads", "N",
        help: "Default: the cores that the process may use. With 1, frames are decoded, drawn and encoded in turn.")
    static let renderer = Option(
        "--renderer", "NAME", choices: RenderContext.Renderer.names, help: "cpu (the default), or gl for OpenGL ES 3.")
    static let set = Option("--set", "NAME=VALUE", help: "A variable of the project. Repeat it for several.")
    static let data = Option(
        "--data", "FILE.json", help: "Variables as one JSON object, with lists and objects. --set overrides them.")
    static let at = Option(
        "--at", "TIME", help: "Seconds (1.5), 1:02.5, frames (48f), a share of the project (50%) or end. Default: 0.")
    static let root = Option("--root", "DIR", help: "Refuses any file of the project outside DIR, links resolved.")
    static let progress = Option(
        "--progress", "STYLE", choices: Progress.Style.names, help: "auto (a bar, on a terminal), json or none.")

    static let copy = Option(
        "--copy",
        help: "Copies the video and sound that are untouched, and encodes only the rest, in the source's format.")
    static let noCopy = Option("--no-copy", help: "Encodes everything, even with --copy.")
    static let report = Option(
        "--report", "FILE", help: "Writes JSON: how many frames were copied, cached and encoded, and the warnings.")
    static let cache = Option(
        "--cache", "DIR",
        help: "Keeps encoded segments, so that an export resumes and an edit encodes only what it touches.")
    static let cacheLimit = Option(
        "--cache-limit", "BYTES", help: "What the cache is cut down to afterwards. Default: 10G.")
    static let shard = Option(
        "--shard", "I/N",
        help: "With --cache: encodes only share I of N, from 0, and writes no OUT. A run without it joins them.")

    static let codec = Option(
        "--codec", "NAME", choices: VideoOptions.codecs,
        help: "\(VideoOptions.codecs.joined(separator: ", ")), or the name of an FFmpeg encoder.")
    static let crf = Option(
        "--crf", "N",
        help: "The quality; lower is better and larger. Default: 20 for h264, 23 for hevc, 28 for vp9 and 30 for av1. "
            + "It is lower beside copied frames, which keep their own quality.")
    static let preset = Option(
        "--preset", "NAME", choices: VideoOptions.presets,
        help: "The encoder's effort, from ultrafast to veryslow. Default: medium, or faster beside copied frames.")
    static let bitrate = Option("--bitrate", "RATE", help: "Bits a second, such as 8M or 500k, in place of --crf.")

    static let audioCodec = Option(
        "--audio-codec", "NAME", choices: SoundOptions.codecs,
        help: "\(SoundOptions.codecs.joined(separator: ", ")), or the name of an FFmpeg encoder.")
    static let sampleRate = Option("--sample-rate", "HZ", help: "Default: 48000.")
    static let channels = Option(
        "--channels", "1|2", choices: ["1", "2"], help: "One channel is the mean of left and right. Default: 2.")
    static let loudness = Option(
        "--loudness", "LUFS",
        help: "Brings the sound to an EBU R 128 loudness, such as -14 or -23, with the limiter where it must.")
    static let noAudio = Option("--no-audio", help: "Leaves the sound out.")
}

extension OptionGroup {
    private static let picture = OptionGroup(title: "Picture", options: [.scale, .size, .fps, .colorSpace, .depth])
    private static let encoder = OptionGroup(title: "Video encoder", options: [.codec, .crf, .preset, .bitrate, .gop])
    private static let sound = OptionGroup(
        title: "Sound", options: [.audioCodec, .sampleRate, .channels, .loudness, .noAudio])

    /// What every command that exports takes.
    static let export = export(shard: .shard)

    /// - Parameter range: The options that choose a part of the project.
    static func export(shard: Option?, range: [Option] = [.from, .to]) -> [OptionGroup] {
        [
            OptionGroup(
                title: "Output", options: [.output] + range + [.renderer, .threads, .root, .progress, .report]),
            picture, encoder, sound,
            OptionGroup(
                title: "Copying and the cache",
                options: [.copy, .noCopy, .cache, .cacheLimit] + (shard.map { [$0] } ?? [])),
        ]
    }

    static func optionsWithoutUse(in container: Container) -> [Option] {
        (container.isMovie ? [] : encoder.options)
            + (container.holdsSound ? [] : [.audioCodec, .sampleRate, .channels, .loudness])
    }
}
