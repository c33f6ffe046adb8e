import BipackCore
import CFFmpeg

/// The part of a decoded picture that its container says is to show.
struct Aperture: Sendable {
    let size: Size
    /// From the middle of the decoded picture to its own.
    private let centerOffset: Point
    /// Where the cropping changes what the container says of it.
    var pixelAspect: Rational?

    init?(size: Size, centerOffset: Point) {
        let isSound = [size.x, size.y, centerOffset.x, centerOffset.y].allSatisfy { abs($0) <= Limits.length }
        guard isSound, size.min() >= 1 else { return nil }
        self.size = size.rounded(.toNearestOrEven)
        self.centerOffset = centerOffset
    }

    /// Nil if the container leaves the frame whole.
    init?(of stream: Demuxer.Stream, in demuxer: Demuxer, frameSize: PixelSize) {
        let earlierVideos = demuxer.streams.prefix(stream.index).count { $0.isVideo }
        let stated =
            switch demuxer.format {
            case "mov": MP4Boxes(file: demuxer.file).aperture(ofTrack: Int(stream.pointee.id))
            case "matroska": MatroskaElements(file: demuxer.file).aperture(ofVideo: earlierVideos)
            default: Aperture?.none
            }
        guard let stated, any(stated.size .< frameSize.size) else { return nil }
        self = stated
    }

    /// A view of the frame's own memory. A frame that is smaller than the aperture stays whole.
    func cropping(_ frame: Frame) throws -> Frame {
        let spare = pointwiseMax(.zero, frame.size.size - size)
        let before = (spare / 2 + centerOffset).rounded(.down).clamped(lowerBound: .zero, upperBound: spare)
        let cropped = try Frame()
        try check(av_frame_ref(cropped.raw, frame.raw), nil, "cannot be cropped")
        cropped.raw.pointee.crop_left = Int(before.x)
        cropped.raw.pointee.crop_top = Int(before.y)
        cropped.raw.pointee.crop_right = Int(spare.x - before.x)
        cropped.raw.pointee.crop_bottom = Int(spare.y - before.y)
        try check(av_frame_apply_cropping(cropped.raw, Int32(AV_FRAME_CROP_UNALIGNED)), nil, "cannot be cropped")
        return cropped
    }
}
