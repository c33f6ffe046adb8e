import BipackCore
import CFFmpeg

extension Orientation {
    /// From the container's display matrix or, in a photo, from the one that FFmpeg makes of its EXIF tag.
    init(of stream: Demuxer.Stream, firstFrame: Frame) {
        self = .upright
        let side = av_frame_get_side_data(firstFrame.raw, AV_FRAME_DATA_DISPLAYMATRIX)?.pointee
        let ofFrame = side.flatMap {
            $0.size >= 36 ? UnsafeRawPointer($0.data).assumingMemoryBound(to: Int32.self) : nil
        }
        guard let matrix = bipack_stream_display_matrix(stream) ?? ofFrame else { return }

        // It shows the stored (x, y) at (a·x + c·y, b·x + d·y). A matrix of zeros, which some editors write, is upright.
        let a = Int(matrix[0])
        let b = Int(matrix[1])
        let c = Int(matrix[3])
        let d = Int(matrix[4])
        swapsAxes = abs(b) + abs(c) > abs(a) + abs(d)
        reversesX = (swapsAxes ? b : a) < 0
        reversesY = (swapsAxes ? c : d) < 0
    }

    /// The display matrix for a picture of this stored size. As Apple's cameras do, it moves the picture back to the
    /// origin.
    func displayMatrix(for stored: PixelSize) -> [Int32] {
        let one: Int32 = 1 << 16
        let across = reversesX ? -one : one
        let down = reversesY ? -one : one
        let moveAcross = reversesX ? Int32(clamping: stored.width << 16) : 0
        let moveDown = reversesY ? Int32(clamping: stored.height << 16) : 0
        return swapsAxes
            ? [0, across, 0, down, 0, 0, moveDown, moveAcross, 1 << 30]
            : [across, 0, 0, 0, down, 0, moveAcross, moveDown, 1 << 30]
    }
}
