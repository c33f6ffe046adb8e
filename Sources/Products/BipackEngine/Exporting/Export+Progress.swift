import BipackCore

/// What each part of an export takes, in the time that encoding one pixel does. They are rough figures for H.264 from a
/// local disk, and only weigh the progress.
private enum Work {
    static let toEncodeAFrame = 13_000.0
    static let toCopyAFrame = 700.0
    static let toCopyAByte = 0.08
    static let toEncodeASecondOfSound = 1.7e6
    /// For frames whose size in bytes is not known beforehand.
    static let usualBytesAPixel = 0.01
}

extension Export {
    /// - Parameter encodesSound: Whether the sound is encoded in step with the frames, and so adds to each one's work.
    func frameCounter(total: Int, toEncode: Int, encodesSound: Bool = false, report: @escaping FrameCounter.Report)
        -> FrameCounter
    {
        let pixels = Double(composition.timeline.size.area)
        let bytes =
            video.copiedStream.map { Double($0.byteCount) / Double(video.copied.frameCount) } ?? pixels
            * Work.usualBytesAPixel
        let sound = encodesSound ? composition.timeline.rate.frameDuration.double * Work.toEncodeASecondOfSound : 0
        let copying = Work.toCopyAFrame + bytes * Work.toCopyAByte + sound
        let encoding = Work.toEncodeAFrame + pixels + sound
        return FrameCounter(total: total, toEncode: toEncode, lightWork: copying / encoding, report: report)
    }
}
