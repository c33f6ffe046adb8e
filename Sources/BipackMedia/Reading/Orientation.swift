import BipackCore
import CFFmpeg

/// How a stored picture is turned and mirrored to stand upright.
struct Orientation: Hashable, Sendable {
    /// Whether upright rows are stored columns.
    var swapsAxes = false
    /// Whether the stored picture is read from its right, and from its bottom.
    var reversesX = false
    var reversesY = false

    static let upright = Orientation()

    func upright(_ stored: PixelSize) -> PixelSize { swapsAxes ? stored.transposed : stored }

    /// Where a plane's samples lie once a picture of the stored size stands upright.
    func upright(_ grid: SampleGrid, in stored: PixelSize) -> SampleGrid {
        let lastSample = grid.origin + (grid.sampleCount(in: stored).size - 1) * grid.spacing.size
        let mirrored = stored.size - lastSample
        let origin = Point(reversesX ? mirrored.x : grid.origin.x, reversesY ? mirrored.y : grid.origin.y)
        return SampleGrid(spacing: upright(grid.spacing), origin: swapsAxes ? Point(origin.y, origin.x) : origin)
    }
}

extension Orientation {
    /// From the container's display matrix or, in a photo, from the one that FFmpeg makes of its EXIF tag.
    init(of stream: Demuxer.Stream, firstFrame: Frame) {
        self.init()
        let side = av_frame_get_side_data(firstFrame.raw, AV_FRAME_DATA_DISPLAYMATRIX)?.pointee
        let ofFrame = side.flatMap {
            $0.size >= 36 ? UnsafeRawPointer($0.data).assumingMemoryBound(to: Int32.self) : nil
        }
        guard let matrix = bipack_stream_display_matrix(stream) ?? ofFrame else { return }

        // It shows the stored (x, y) at (a·x + c·y, b·x + d·y). A matrix of zeros, which some editors write, is upright.
        let (a, b, c, d) = (Int(matrix[0]), Int(matrix[1]), Int(matrix[3]), Int(matrix[4]))
        swapsAxes = abs(b) + abs(c) > abs(a) + abs(d)
        reversesX = (swapsAxes ? b : a) < 0
        reversesY = (swapsAxes ? c : d) < 0
    }
}
