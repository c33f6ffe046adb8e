import BipackCPU
import BipackCore
import BipackPlan
import Testing

extension Picture {
    /// A picture whose stored samples are given by plane and place.
    init(_ width: Int, _ height: Int, _ format: PictureFormat = .rgb, samples: (_ x: Int, _ y: Int) -> [Int]) {
        self.init(size: PixelSize(width, height), format: format, pool: BufferPool())
        for (index, plane) in planes.enumerated() {
            for y in 0..<plane.size.height {
                for x in 0..<plane.size.width {
                    let address = plane.base + y * plane.bytesPerRow + x * format.bytesPerSample
                    let value = samples(x, y)[index]
                    if format.bytesPerSample == 1 {
                        address.storeBytes(of: UInt8(value), as: UInt8.self)
                    } else {
                        address.storeBytes(of: UInt16(value), as: UInt16.self)
                    }
                }
            }
        }
    }

    /// The samples of every plane at one pixel.
    subscript(x: Int, y: Int) -> [Int] {
        planes.indices.map {
            let spacing = format.grid(ofPlane: $0).spacing
            return sample(plane: $0, x: x / spacing.width, y: y / spacing.height)
        }
    }

    func row(_ y: Int, plane: Int = 0) -> [Int] {
        (0..<planes[plane].size.width).map { sample(plane: plane, x: $0, y: y) }
    }
    func samples(plane: Int) -> [Int] { (0..<planes[plane].size.height).flatMap { row($0, plane: plane) } }
    var allSamples: [Int] { planes.indices.flatMap(samples) }
}

/// Builds a plan from pictures in memory, and draws it.
struct Scene {
    var plan: FramePlan
    private(set) var pictures: [SourceFrame: Picture] = [:]

    init(_ width: Int, _ height: Int, on background: Color = .black) {
        let size = PixelSize(width, height)
        plan = FramePlan(size: size, root: GroupPlan(canvas: size.size, background: background, layers: []))
    }

    /// The layer that was added last.
    var top: LayerPlan {
        get { plan.root.layers[plan.root.layers.count - 1] }
        set { plan.root.layers[plan.root.layers.count - 1] = newValue }
    }

    mutating func frame(_ picture: Picture, isStill: Bool = false) -> SourceFrame {
        let frame = SourceFrame(.file("\(pictures.count)"), isStill: isStill, hasAlpha: picture.format.hasAlpha)
        pictures[frame] = picture
        return frame
    }

    /// - Parameter steps: Those of the source.
    mutating func add(
        _ picture: Picture, at rect: Rect? = nil, steps: [Step] = [], opacity: Double = 1, isStill: Bool = false
    ) {
        add(SourcePlan(.frame(frame(picture, isStill: isStill)), resolution: picture.size, steps: steps), rect, opacity)
        top.staticParts = isStill ? .pictureAndPlace : .nothing
    }

    mutating func add(_ color: Color, at rect: Rect? = nil, steps: [Step] = [], opacity: Double = 1) {
        add(SourcePlan(.solid(color), resolution: plan.size, steps: steps), rect, opacity)
    }

    private mutating func add(_ source: SourcePlan, _ rect: Rect?, _ opacity: Double) {
        plan.root.layers.append(LayerPlan(source, size: rect?.size ?? plan.size.size))
        top.transform = Transform(move: rect?.origin ?? .zero)
        top.opacity = opacity
    }

    func drawn(as format: FrameFormat = .rgb, threads: Int = 1) throws -> Picture {
        try CPURenderer(output: format, threads: threads).render(plan, pictures: pictures)
    }
}

extension Picture {
    /// The number that a frame of `Workspace.numbered` spells.
    var number: Int { (0..<8).reduce(0) { $0 | (sample(plane: 0, x: 8 * $1 + 4, y: 24) > 127 ? 1 << $1 : 0) } }

    /// Left, top, right and bottom of where the first plane is bright.
    var brightBox: [Int] {
        let bright = samples(plane: 0).enumerated().filter { $1 > 127 }.map {
            (x: $0.offset % size.width, y: $0.offset / size.width)
        }
        guard let first = bright.first, let last = bright.last else { return [] }
        return [bright.map(\.x).min() ?? 0, first.y, (bright.map(\.x).max() ?? 0) + 1, last.y + 1]
    }

    /// The first plane's weight, in whole pixels, and where its middle is.
    var mass: (area: Double, center: Point) {
        let values = samples(plane: 0).map { Double($0) / 255 }
        let area = values.reduce(0, +)
        let moment = values.enumerated().reduce(Point.zero) {
            $0 + $1.element * (Point(Double($1.offset % size.width), Double($1.offset / size.width)) + 0.5)
        }
        return (area, moment / area)
    }
}

extension PictureFormat {
    /// 8-bit 4:2:0 in limited-range BT.709.
    static let video = FrameFormat.ycbcr420.pictureFormat(in: .sdr)
}

extension Rect {
    init(_ x: Double, _ y: Double, _ width: Double, _ height: Double) {
        self.init(origin: [x, y], size: [width, height])
    }
}

extension Color {
    static let red = Color(hex: 0xFF0000)
    static let blue = Color(hex: 0x0000FF)
}

func expectNear(
    _ got: [Double], _ wanted: [Double], within limit: Double, sourceLocation: SourceLocation = #_sourceLocation
) {
    let worst = zip(got, wanted).map { abs($0 - $1) }.max() ?? 0
    let isNear = got.count == wanted.count && worst <= limit && got.allSatisfy(\.isFinite)
    #expect(
        isNear, "\(Array(got.prefix(24))) is not \(Array(wanted.prefix(24))): off by \(worst)",
        sourceLocation: sourceLocation)
}

func expectNear(_ got: [Int], _ wanted: [Int], within limit: Int = 1, sourceLocation: SourceLocation = #_sourceLocation)
{
    expectNear(got.map(Double.init), wanted.map(Double.init), within: Double(limit), sourceLocation: sourceLocation)
}
