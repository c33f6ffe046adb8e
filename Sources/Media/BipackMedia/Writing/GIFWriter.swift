import BipackCore
import CFFmpeg

/// An animated GIF with one palette, which is made for its pictures. It loops for ever.
package final class GIFWriter: MediaWriter {
    /// In hundredths of a second, which is how a GIF counts. Browsers show a shorter frame for a whole tenth.
    private static let shortestFrame = 2

    private let rate: FrameRate
    private let graph: FilterGraph
    private let encoder: Encoder
    private let muxer: Muxer
    private let stream: Muxer.Stream
    private var frameCount = 0
    private var lastTime: Int?

    /// - Parameter nextSample: Gives the pictures that the palette is made from, and then nil.
    package init(_ path: String, track: VideoTrack, staging: Staging, nextSample: () throws -> Picture?) throws {
        let source = FilterGraph.pictureSource(
            size: track.size, format: track.settings.input == .rgba ? AV_PIX_FMT_GBRAP : AV_PIX_FMT_GBRP)
        let palette = try Self.palette(source: source, nextSample: nextSample)
        let paletteSource = FilterGraph.pictureSource(size: palette.size, format: palette.pixelFormat)
        // Only what changed is dithered again, which keeps still areas still and the file small.
        graph = try FilterGraph(
            "\(source)[picture];\(paletteSource)[colors];[picture][colors]paletteuse=diff_mode=rectangle,buffersink")
        palette.raw.pointee.pts = 0
        try graph.push(palette, to: 1)
        try graph.push(nil, to: 1)

        rate = track.rate
        encoder = try Encoder(track.settings.codec, options: [:]) { context in
            context.width = Int32(track.size.width)
            context.height = Int32(track.size.height)
            context.pix_fmt = AV_PIX_FMT_PAL8
            context.time_base = AVRational(num: 1, den: 100)
        }
        muxer = try Muxer(format: Container.gif.muxer)
        stream = try muxer.addStream(for: encoder)
        try muxer.begin(staging.create(path, with: FFmpegOutput.init), options: [:])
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
        try muxer.write(encoder.encode(nil), to: stream)
        // Every other frame lasts until the next one.
        muxer.set("final_delay", to: max(Self.shortestFrame, nextTime - (lastTime ?? 0)))
        try muxer.finish()
    }

    private var nextTime: Int { (rate.instant(ofFrame: frameCount) * 100).rounded }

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
            try muxer.write(encoder.encode(frame), to: stream)
        }
    }
}
