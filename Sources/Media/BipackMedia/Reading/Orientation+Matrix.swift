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
}
