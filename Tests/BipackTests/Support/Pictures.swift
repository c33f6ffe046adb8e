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
                    let (address, value) = (
                        plane.base + y * plane.bytesPerRow + x * format.bytesPerSample, samples(x, y)[index]
                    )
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
        plan = FramePlan(size: PixelSize(width, height), background: background, layers: [])
    }

    mutating func frame(_ picture: Picture, isStill: Bool = false) -> SourceFrame {
        let frame = SourceFrame(
            file: "\(pictures.count)", index: 0, isStill: isStill, hasAlpha: picture.format.hasAlpha)
        pictures[frame] = picture
        return frame
    }

    mutating func add(
        _ picture: Picture, at rect: Rect? = nil, steps: [Step] = [], opacity: Double = 1, isStill: Bool = false
    ) {
        add(.frame(frame(picture, isStill: isStill)), picture.size, rect, steps, opacity)
    }

    mutating func add(_ color: Color, at rect: Rect? = nil, steps: [Step] = [], opacity: Double = 1) {
        add(.solid(color), plan.size, rect, steps, opacity)
    }

    private mutating func add(
        _ content: LayerPlan.Content, _ size: PixelSize, _ rect: Rect?, _ steps: [Step], _ opacity: Double
    ) {
        let placement = Placement(frame: rect ?? Rect(size: plan.size.size))
        plan.layers.append(
            LayerPlan(content: content, resolution: size, steps: steps, placement: placement, opacity: opacity))
    }

    func drawn(as format: PictureFormat = .rgb, threads: Int = 1) -> Picture {
        CPURenderer(output: format, threads: threads).render(plan, pictures: pictures)
    }
}

extension Rect {
    init(_ x: Double, _ y: Double, _ width: Double, _ height: Double) {
        self.init(origin: [x, y], size: [width, height])
    }
}

extension Color {
    static let white = Color(hex: 0xFFFFFF)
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
