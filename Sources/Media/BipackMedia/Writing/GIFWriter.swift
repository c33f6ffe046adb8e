import BipackCore
import CFFmpeg

/// An animated GIF with one palette, which is made for its pictures. It loops for ever.
package final class GIFWriter: MediaWriter {
    /// In hundredths of a second, which is how a GIF counts. Browsers show a shorter frame for a whole tenth.
    private static let shortestFrame = 2

    /// The palette is made from about as many pixels as this many frames have.
    private static let framesInPalette = 100.0

    private let rate: FrameRate
    private let isTransparent: Bool
    private let graph: FilterGraph
    private let encoder: Encoder
    private let muxer: Muxer
    private let stream: Muxer.Stream
    private var frameCount = 0
    private var lastTime: Int?

    /// - Parameter nextSample: Gives each of the pictures, for the palette, and then nil.
    package init(
        _ path: String, track: VideoTrack, frameCount: Int, staging: Staging, nextSample: () throws -> Picture?
    ) throws {
        // First, so that an output which cannot be written is known before all frames are drawn for the palette.
        let output = try staging.create(path, with: FFmpegOutput.init)
        let source = FilterGraph.pictureSource(
            size: track.size, format: track.settings.input == .rgba ? AV_PIX_FMT_GBRAP : AV_PIX_FMT_GBRP)
        let palette = try Self.palette(
            source: source + Self.sampling(track.size, frameCount: frameCount), nextSample: nextSample)
        let paletteSource = FilterGraph.pictureSource(size: palette.size, format: palette.pixelFormat)
        // Only what changed is dithered again, which keeps still areas still and the file small.
        graph = try FilterGraph(
            "\(source)[picture];\(paletteSource)[colors];[picture][colors]paletteuse=diff_mode=rectangle,buffersink")
        palette.raw.pointee.pts = 0
        try graph.push(palette, to: 1)
        try graph.push(nil, to: 1)

        rate = track.rate
        isTransparent = track.settings.keepsAlpha
        // A frame that is cleared before the next must be whole, and not only what changed.
        encoder = try Encoder(track.settings.codec, options: isTransparent ? ["gifflags": "0"] : [:]) { context in
            context.width = Int32(track.size.width)
            context.height = Int32(track.size.height)
            context.pix_fmt = AV_PIX_FMT_PAL8
            context.time_base = AVRational(num: 1, den: 100)
        }
        muxer = try Muxer(format: Container.gif.muxer)
        stream = try muxer.addStream(for: encoder)
        try muxer.begin(output, options: [:])
    }

    package func write(_ picture: Picture?, sound: [StereoSample]) throws {
        let time = nextTime
        frameCount += 1
        guard let picture, lastTime.map({ time - $0 >= Self.shortestFrame }) ?? true else { return }
        lastTime = time
        let frame = try Frame(wrapping: picture)
        frame.raw.pointee.pts = Int64(time)
        try graph.push(frame)
        try encodeReadyFrames()
    }

    package func finish() throws {
        try graph.push(nil)
        try encodeReadyFrames()
        try encode(nil)
        // Every other frame lasts until the next one.
        muxer.set("final_delay", to: max(Self.shortestFrame, nextTime - (lastTime ?? 0)))
        try muxer.finish()
    }

    private var nextTime: Int { (rate.instant(ofFrame: frameCount) * 100).rounded }

    /// Every frame has its say, since a colour may show in only one. A long film gives fewer pixels of each, and other
    /// ones each time, so that a thin line is not missed.
    private static func sampling(_ size: PixelSize, frameCount: Int) -> String {
        let spacing = (Double(frameCount) / framesInPalette).squareRoot()
        guard spacing > 1 else { return "" }
        let sampled = PixelSize(covering: size.size / spacing)
        let speed = Size(1, 1 / spacing.rounded(.up)) / size.size
        return
            ",scroll=h=\(speed.x):v=\(speed.y),scale=\(sampled.width):\(sampled.height):flags=neighbor+full_chroma_int+full_chroma_inp"
    }

    private static func palette(source: String, nextSample: () throws -> Picture?) throws -> Frame {
        let graph = try FilterGraph(source + ",palettegen,buffersink")
        var count: Int64 = 0
        while let picture = try nextSample() {
            let frame = try Frame(wrapping: picture)
            frame.raw.pointee.pts = count
            count += 1
            try graph.push(frame)
            _ = try graph.pull()
        }
        try graph.push(nil)
        guard let palette = try graph.pull() else { throw Problem.failed(nil, "no palette could be made") }
        return palette
    }

    private func encodeReadyFrames() throws {
        while let frame = try graph.pull() {
            try encode(frame)
        }
    }

    private func encode(_ frame: Frame?) throws {
        let packets = try encoder.encode(frame)
        for packet in packets where isTransparent {
            try Self.clearAfterShowing(packet)
        }
        try muxer.write(packets, to: stream)
    }

    /// FFmpeg leaves an opaque frame in place, where it would show through the clear parts of the next. This sets the
    /// disposal in the frame's graphic control extension, which follows the file's header in the first packet.
    private static func clearAfterShowing(_ packet: Packet) throws {
        var bytes = Array(packet.bytes)
        let headerLength = bytes.starts(with: "GIF".utf8) ? 13 + 3 * 256 : 0
        guard let flags = bytes.dropFirst(headerLength).firstRange(of: [0x21, 0xF9, 4])?.upperBound else { return }
        let hasClearColor = bytes[flags] & 1 == 1
        // Disposal 2, with a transparent colour: the last of the palette, unless the frame has named one.
        bytes[flags] = 2 << 2 | 1
        bytes[flags + 3] = hasClearColor ? bytes[flags + 3] : 255
        try packet.setBytes([bytes])
    }
}
