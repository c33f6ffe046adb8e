import Foundation
import Testing

/// A scratch folder in which a test makes media with the ffmpeg command, runs bipack, and reads back what it wrote.
final class Workspace {
    struct Outcome {
        let status: Int32
        let data: Data
        let errors: String

        var text: String { String(decoding: data, as: UTF8.self) }
        var errorLines: [String] { errors.split(separator: "\n").map(String.init) }
    }

    static let program = Bundle.main.bundlePath + "/bipack"
    static let bt709 = "-colorspace bt709 -color_primaries bt709 -color_trc bt709"
    static let h264 = "-vf scale=out_color_matrix=bt709:flags=accurate_rnd,format=yuv420p \(bt709) -c:v libx264 -crf 8"

    let folder = FileManager.default.temporaryDirectory.path + "/bipack-test-\(UUID())/"

    init() throws { try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true) }
    deinit { try? FileManager.default.removeItem(atPath: folder) }

    var files: [String] { ((try? FileManager.default.subpathsOfDirectory(atPath: folder)) ?? []).sorted() }

    func write(_ name: String, _ text: String) throws { try write(name, Data(text.utf8)) }
    func write(_ name: String, _ data: Data) throws { try data.write(to: URL(filePath: folder + name)) }
    func read(_ name: String) throws -> Data { try Data(contentsOf: URL(filePath: folder + name)) }

    /// Runs a line of shell in the folder, where `bipack` is the program under test.
    func shell(_ line: String, input: Data = Data()) throws -> Outcome {
        let streams = try Workspace()
        try streams.write("in", input)
        let folder = folder
        let pipes = streams.folder
        let script =
            "cd '\(folder)'; PATH='\(Bundle.main.bundlePath)':$PATH; { \(line)\n} <\(pipes)in >\(pipes)out 2>\(pipes)err"
        // So that a hang fails its test.
        let arguments =
            ["timeout", "--signal=KILL", "300", "sh", "-c", script].map { (word: String) in strdup(word) } + [nil]
        defer { for argument in arguments { free(argument) } }
        var child = pid_t()
        var status = Int32()
        try #require(posix_spawnp(&child, "timeout", nil, nil, arguments, environ) == 0)
        while waitpid(child, &status, 0) < 0, errno == EINTR {}
        return Outcome(
            status: status & 0x7F == 0 ? status >> 8 : -1, data: try streams.read("out"),
            errors: String(decoding: try streams.read("err"), as: UTF8.self))
    }

    /// Runs a line that must succeed.
    @discardableResult
    func run(_ line: String, input: Data = Data(), sourceLocation: SourceLocation = #_sourceLocation) throws -> Outcome
    {
        let outcome = try shell(line, input: input)
        try #require(outcome.status == 0, "\(line): \(outcome.errors)", sourceLocation: sourceLocation)
        return outcome
    }

    @discardableResult
    func ffmpeg(_ words: String, input: Data = Data()) throws -> Data {
        try run("ffmpeg -v error -y \(words)", input: input).data
    }

    // MARK: Making media

    /// A 64×48 clip of RGB frames.
    func clip(
        _ name: String, frames: Int, fps: String = "30", options: String = h264,
        color: (_ frame: Int, _ x: Int) -> [UInt8]
    ) throws {
        let rows = (0..<frames).map { frame in (0..<64).flatMap { color(frame, $0) } }
        let bytes = rows.flatMap { repeatElement($0, count: 48).joined() }
        try ffmpeg("-f rawvideo -pix_fmt rgb24 -s 64x48 -r \(fps) -i - \(options) '\(name)'", input: Data(bytes))
    }

    /// A clip whose frames spell their number in eight black or white bars.
    func numbered(_ name: String, frames: Int, fps: String = "30", options: String = h264) throws {
        try clip(name, frames: frames, fps: fps, options: options) { frame, x in
            Array(repeating: frame >> (x / 8) & 1 == 1 ? 255 : 0, count: 3)
        }
    }

    /// A mono sound whose value is an ffmpeg expression of t.
    func sound(_ name: String, _ expression: String, seconds: Double, rate: Int = 48_000, options: String = "") throws {
        try ffmpeg("-f lavfi -i \"aevalsrc='\(expression)':s=\(rate):d=\(seconds)\" \(options) '\(name)'")
    }

    // MARK: Reading back

    /// Every frame, as rows of pixels.
    func frames(_ name: String, format: String = "rgb24", decoder: String = "") throws -> [Raster] {
        let size = try facts(name, "width,height").compactMap { Int($0) }
        let flags = "-fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int"
        let bytes = [UInt8](try ffmpeg("\(decoder) -i 'file:\(name)' \(flags) -f rawvideo -pix_fmt \(format) -"))
        let channels = format == "rgba" ? 4 : 3
        let length = size[0] * size[1] * channels
        return stride(from: 0, to: bytes.count, by: length).map {
            Raster(width: size[0], height: size[1], channels: channels, bytes: Array(bytes[$0..<$0 + length]))
        }
    }

    func numbers(_ name: String) throws -> [Int] { try frames(name).map(\.number) }

    /// The left channel.
    func samples(_ name: String) throws -> [Double] {
        try ffmpeg("-i 'file:\(name)' -af 'pan=mono|c0=c0' -f f32le -").withUnsafeBytes {
            $0.bindMemory(to: Float.self).map(Double.init)
        }
    }

    /// Fields of the first stream of a kind, in ffprobe's order.
    func facts(_ name: String, _ fields: String, of kind: String = "v") throws -> [String] {
        let call = "ffprobe -v error -select_streams \(kind):0 -show_entries stream=\(fields) -of default=nw=1:nk=1"
        return try run("\(call) 'file:\(name)'").text.split(separator: "\n").map(String.init)
    }
}

struct Raster {
    let width: Int
    let height: Int
    let channels: Int
    let bytes: [UInt8]

    subscript(x: Int, y: Int) -> [Int] { bytes[((y * width + x) * channels)...].prefix(channels).map(Int.init) }

    var number: Int { (0..<8).reduce(0) { $0 | (self[(2 * $1 + 1) * width / 16, height / 2][1] > 127 ? 1 << $1 : 0) } }
}

/// The amplitude of one frequency in a stretch of 48 kHz sound.
func level(_ samples: [Double], hertz: Double, from start: Double, to end: Double) -> Double {
    let part = Array(samples[Int(start * 48_000)..<Int(end * 48_000)])
    var real = 0.0
    var imaginary = 0.0
    for (index, sample) in part.enumerated() {
        let window = 1 - cos(2 * .pi * Double(index) / Double(part.count))
        real += sample * window * cos(2 * .pi * hertz * Double(index) / 48_000)
        imaginary += sample * window * sin(2 * .pi * hertz * Double(index) / 48_000)
    }
    return 2 * hypot(real, imaginary) / Double(part.count)
}
