import BipackCore
import BipackImages

/// An animated WebP. Its compressed frames are held in memory until the last.
package final class WebPWriter: MediaWriter {
    /// Browsers show a frame of 10 ms or less for a whole tenth of a second.
    package static let shortestFrame = 11

    private let file: FFmpegOutput
    private let animation: WebPAnimation
    private let rate: FrameRate
    private var frameCount = 0
    private var lastTime: Int?

    package init(_ path: String, track: VideoTrack, staging: Staging) throws {
        guard max(track.size.width, track.size.height) <= WebPAnimation.longestSide else {
            throw Problem.invalid(
                nil, "\(track.size) is past WebP's limit of \(WebPAnimation.longestSide) pixels a side")
        }
        file = try staging.create(path, with: FFmpegOutput.init)
        animation = try WebPAnimation(size: track.size)
        rate = track.rate
    }

    package func write(_ picture: Picture?, sound: [StereoSample]) throws {
        let time = nextTime
        frameCount += 1
        guard let picture, lastTime.map({ time - $0 >= Self.shortestFrame }) ?? true else { return }
        lastTime = time
        try animation.add(picture, atMillisecond: time)
    }

    package func finish() throws {
        try animation.finish(atMillisecond: max(nextTime, (lastTime ?? 0) + Self.shortestFrame), write: file.write)
        try file.close()
    }

    private var nextTime: Int { (rate.instant(ofFrame: frameCount) * 1000).rounded }
}
