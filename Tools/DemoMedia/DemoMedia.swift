import BipackCore
import BipackMedia
import Glibc

/// Draws and composes the media that the examples use, so that the repository needs none of anyone else's.
@main
enum DemoMedia {
    static let size = PixelSize(1280, 720)
    static let rate = FrameRate(30)

    static func main() {
        guard CommandLine.arguments.count == 2 else { fail("usage: DemoMedia FOLDER") }
        let folder = MediaFolder(folder: CommandLine.arguments[1] + "/")
        do {
            try folder.writeVideo("hills.mp4", seconds: 6, draw: Landscape.dusk.draw)
            try folder.writeVideo("presenter.mp4", seconds: 6, sound: Sounds.voice, draw: Presenter.draw)
            try folder.writeVideo("sparks.mp4", seconds: 3, sound: Sounds.fireworks) {
                Sparks.draw($0, at: $1, asMatte: false)
            }
            try folder.writeVideo("sparks-matte.mp4", seconds: 3) { Sparks.draw($0, at: $1, asMatte: true) }
            try folder.writeVideo("jump.mp4", seconds: 3, rate: FrameRate(100), sound: Sounds.jump, draw: Jump.draw)
            for (name, landscape) in [("dusk", Landscape.dusk), ("noon", .noon), ("night", .night)] {
                try folder.writePicture(name + ".jpg", size: PixelSize(1920, 1080), draw: landscape.draw)
            }
            for shot in BadShot.allCases {
                try folder.writePicture("shot-\(shot).jpg", size: size, draw: shot.draw)
            }
            try folder.writeSound("music.m4a", seconds: 24, sound: Sounds.music)
        } catch {
            fail(Problems(error).all[0].description)
        }
    }

    private static func fail(_ message: String) -> Never {
        _ = write(STDERR_FILENO, message + "\n", message.utf8.count + 1)
        exit(1)
    }
}

/// Writes drawings and sounds as files. One that exists already is left alone.
private struct MediaFolder {
    typealias Drawing = (Canvas, _ seconds: Float) -> Void
    typealias Sound = (_ seconds: Double) -> Double

    let folder: String
    private let pool = BufferPool()
    private let options = SoundOptions()

    func writeVideo(_ name: String, seconds: Int, rate: FrameRate = DemoMedia.rate, sound: Sound? = nil, draw: Drawing)
        throws
    {
        var quality = VideoOptions()
        quality.crf = 14
        quality.preset = "veryfast"
        let settings = try VideoEncoderSettings(quality, container: .mp4, isTransparent: false)
        let track = VideoTrack(
            settings: settings, size: DemoMedia.size, rate: rate, threads: usableCores)
        let canvas = Canvas(DemoMedia.size)
        try write(name, frames: rate.firstFrame(from: Rational(seconds)), rate: rate, sound: sound) { staging in
            let soundSettings = try sound.map { _ in try SoundEncoderSettings(options, container: .mp4) }
            let movie = try MovieWriter(
                .mp4, streams: MovieStreams(video: track, sound: soundSettings.map(MovieStreams.Sound.encoded)))
            try movie.begin(folder + name, staging: staging)
            return movie
        } picture: { time in
            draw(canvas, time)
            return canvas.picture(pool: pool)
        }
    }

    func writePicture(_ name: String, size: PixelSize, draw: Drawing) throws {
        let settings = try VideoEncoderSettings(VideoOptions(), container: .jpg, isTransparent: false)
        let track = VideoTrack(settings: settings, size: size, rate: DemoMedia.rate, threads: 1)
        try write(name, frames: 1, sound: nil) { staging in
            try ImageWriter(track, staging: staging) { _ in folder + name }
        } picture: { time in
            let canvas = Canvas(size)
            draw(canvas, time)
            return canvas.picture(pool: pool)
        }
    }

    func writeSound(_ name: String, seconds: Int, sound: @escaping Sound) throws {
        try write(name, frames: DemoMedia.rate.firstFrame(from: Rational(seconds)), sound: sound) { staging in
            let settings = try SoundEncoderSettings(options, container: .m4a)
            let movie = try MovieWriter(.m4a, streams: MovieStreams(video: nil, sound: .encoded(settings)))
            try movie.begin(folder + name, staging: staging)
            return movie
        } picture: { _ in
            nil
        }
    }

    private func write(
        _ name: String, frames: Int, rate: FrameRate = DemoMedia.rate, sound: Sound?,
        open: (Staging) throws -> any MediaWriter,
        picture: (_ seconds: Float) -> Picture?
    ) throws {
        guard FileStatus(of: folder + name) == nil else { return }
        print("Making \(folder + name)")
        let staging = Staging()
        let writer = try open(staging)
        let samplesPerFrame = (Rational(options.sampleRate) * rate.frameDuration).rounded
        for frame in 0..<frames {
            let samples = (frame * samplesPerFrame..<(frame + 1) * samplesPerFrame).map {
                StereoSample(repeating: Float(sound?(Double($0) / Double(options.sampleRate)) ?? 0))
            }
            try writer.write(picture(Float(rate.instant(ofFrame: frame).double)), sound: samples)
        }
        try writer.finish()
        try staging.commit()
    }
}
