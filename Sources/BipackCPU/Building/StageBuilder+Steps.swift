import BipackCore
import BipackKernelInterface
import BipackPlan

extension StageBuilder {
    /// A picture part of the way through its steps.
    struct Input {
        /// Of the picture before it grew.
        let size: Size
        /// Outside these, what `make` gives does not count.
        var bounds: Rect
        var make: Maker
        /// Whether making it stores nothing, so that making it twice costs only the reading.
        var isPlain: Bool

        init(size: Size, isPlain: Bool = false, make: @escaping Maker) {
            self.isPlain = isPlain
            self.size = size
            bounds = Rect(size: size)
            self.make = make
        }
    }

    func apply(_ steps: [Step], to input: Input) -> Input {
        steps.reduce(input) { input, step in
            var output = input
            output.isPlain = input.isPlain && step.isCoverage
            output.bounds = step.bounds(ofPictureIn: input.bounds)
            output.make = { target in
                guard step.needsRGB else { return stage(for: step, on: input, at: target) }
                return inRGB(at: target, within: input.bounds) { stage(for: step, on: input, at: $0) }
            }
            return output
        }
    }

    private func stage(for step: Step, on input: Input, at target: Target) -> any Stage {
        switch step {
        case .matte(let matte):
            MatteStage(
                input.make(target), matte: source(of: matte, over: input.size, at: target),
                isInverted: matte.isInverted, isPremultiplied: matte.isPremultiplied)
        case .mask(let mask):
            MatteStage(
                input.make(target), matte: source(of: mask, over: input.size, at: target), isInverted: mask.isInverted)
        case .cut(let cutout): CutStage(input.make(target), to: cutout, transform: target.transform)
        case .distanceKey(let key): DistanceKeyStage(input.make(target), key: key)
        case .differenceKey(let key): keyed(input, by: key, at: target)
        case .refineEdge(let choke, let feather): refined(input, choke: choke, feather: feather, at: target)
        case .showAlpha: ShowAlphaStage(input.make(target))
        case .matrix(let matrix, let offset): ColorStage(input.make(target), matrix: matrix, offset: offset)
        case .table(let table, let amount): ColorStage(input.make(target), table: table, amount: amount)
        case .shade(let amount):
            ShadeStage(input.make(target), over: target.pixels(of: Rect(size: input.size)), amount: amount)
        case .blur(let deviation): blurred(input, by: deviation, at: target)
        case .cells(let size): cells(of: input, size: size, at: target)
        case .mix(let steps, let amount): mixed(input, with: steps, amount: amount, at: target)
        case .reframe(let rect): input.make(target.inside(rect, size: input.size))
        case .swirl(let center, let radius, let degrees):
            swirled(input, around: center, radius: radius, degrees: degrees, at: target)
        case .dots(let center, let radius): dots(of: input, from: center, radius: radius, at: target)
        case .shadow(let color, let offset, let blur):
            shadowed(input, color: color, offset: offset, blur: blur, at: target)
        case .external(let call): handedOut(input, to: call, at: target)
        case .outline(let color, let width): outlined(input, color: color, width: width, at: target)
        }
    }
}

extension Step {
    /// How far from a pixel it looks, or nil if that may be anywhere.
    var reach: Double? {
        switch self {
        case .matte, .mask, .cut, .distanceKey, .showAlpha, .matrix, .table, .shade: 0
        case .blur(let deviation): Self.blurReach * deviation
        default: nil
        }
    }

    var mayNeedRGB: Bool { if case .mix(let steps, _) = self { steps.contains(where: \.mayNeedRGB) } else { needsRGB } }

    fileprivate var needsRGB: Bool {
        switch self {
        case .distanceKey, .differenceKey, .refineEdge, .showAlpha, .matrix, .table, .cells, .swirl, .dots, .external:
            true
        case .matte, .mask, .cut, .shade, .blur, .mix, .reframe, .shadow, .outline: false
        }
    }
}
