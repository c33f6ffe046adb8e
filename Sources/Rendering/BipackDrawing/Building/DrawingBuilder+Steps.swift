import BipackCore
import BipackPlan

extension DrawingBuilder {
    /// The input of a step: a picture that can be drawn for any target.
    struct Input {
        /// The picture's size before any shadow or border enlarged its bounds.
        let size: Size
        /// What `make` gives outside these bounds is not valid.
        var bounds: Rect
        var make: Maker
        /// Whether making it stores nothing, so that making it twice costs only the reading.
        var isCheapToRedraw: Bool
        /// It has no detail finer than a Gaussian of this deviation would leave.
        var softness = 0.0
        /// Whether it is in the pixels of footage whose chroma has fewer samples than its luma.
        var isSubsampled = false

        init(size: Size, isCheapToRedraw: Bool = false, make: @escaping Maker) {
            self.isCheapToRedraw = isCheapToRedraw
            self.size = size
            bounds = Rect(size: size)
            self.make = make
        }
    }

    func apply(_ steps: [Step], to input: Input) -> Input {
        steps.reduce(input) { input, step in
            var output = input
            output.isCheapToRedraw = input.isCheapToRedraw && step.isCoverage
            output.bounds = step.bounds(ofPictureIn: input.bounds)
            output.softness = step.softness(after: input.softness)
            let make: Maker = { [bounds = output.bounds] target in
                guard step.needsRGB else { return try drawing(of: step, on: input, at: target) }
                return try inRGB(at: target, within: bounds) { try drawing(of: step, on: input, at: $0) }
            }
            output.make = make
            if step.needsRGB, case let softness = output.softness, softness > 0 {
                output.make = { try atLowResolution(make, softness: softness, in: input.bounds, at: $0) }
            }
            return output
        }
    }

    private func drawing(of step: Step, on input: Input, at target: Target) throws -> Drawing<B> {
        switch step {
        case .matte(let matte):
            try .matte(
                input.make(target), by: coverage(of: matte, over: input.size, at: target), at: target,
                isInverted: matte.isInverted, isPremultiplied: matte.isPremultiplied)
        case .layerMatte(let matte):
            try .matte(
                input.make(target), by: coverage(of: matte, at: target), at: target, isInverted: matte.isInverted)
        case .mask(let mask):
            try .matte(
                input.make(target), by: coverage(of: mask, over: input.size, at: target), at: target,
                isInverted: mask.isInverted)
        case .rectangleMask(let rectangle):
            try .rectangleMask(input.make(target), by: rectangle, transform: target.transform)
        case .distanceKey(let key):
            try keyed(input, in: key.scope, at: target) { try inSDR($0, at: $1) { .distanceKey($0, key) } }
        case .colorDifferenceKey(let key): try keyed(input, by: key, at: target)
        case .refineEdge(let choke, let feather): try refined(input, choke: choke, feather: feather, at: target)
        case .showAlpha: try Drawing<B>.showAlpha(input.make(target)).applying(fromSDR)
        case .exposure(let stops):
            try graded(input.make(target), by: .gain(Step.gain(ofExposure: stops), limits: limits))
        case .matrix(let matrix, let offset):
            try graded(input.make(target), by: .matrix(matrix, offset: offset, limits: limits))
        case .table(let table, let amount):
            try graded(
                input.make(target),
                by: space.isHDR ? .extendedTable(table, amount: amount) : .table(table, amount: amount))
        case .vignette(let amount): try vignetted(input, by: amount, at: target)
        case .grain(let amount, let seed): try grained(input, amount: amount, seed: seed, at: target)
        case .blur(let deviation): try blurred(input, by: deviation, at: target)
        case .pixelate(let size): try pixelated(input, size: size, at: target)
        case .mix(let steps, let amount): try mixed(input, with: steps, amount: amount, at: target)
        case .overlay(let steps, let layering, let amount):
            try overlaid(input, with: steps, layering, amount: amount, at: target)
        case .lightWrap(let wrap): try wrapped(wrap, over: input, at: target)
        case .pad: try cutToBounds(input, at: target)
        case .reframe(let rect): try input.make(target.inside(rect, size: input.size))
        case .swirl(let center, let radius, let degrees):
            try swirled(input, around: center, radius: radius, degrees: degrees, at: target)
        case .dots(let center, let radius): try dots(of: input, from: center, radius: radius, at: target)
        case .shadow(let color, let offset, let blur):
            try shadowed(input, color: color, offset: offset, blur: blur, at: target)
        case .custom(let call): try customEffect(input, by: call, at: target)
        case .shader(let call): try shaded(input, by: call, at: target)
        case .outline(let color, let width): try outlined(input, color: color, width: width, at: target)
        }
    }

    private func vignetted(_ input: Input, by amount: Double, at target: Target) throws -> Drawing<B> {
        let places = target.pixels(of: Rect(size: input.size)).toUnitRadius
        return try inSDR(input, at: target) { .vignette($0, places: places, amount: amount) }
    }
}

extension Rect {
    /// Maps the rectangle so that its middle is at 0 and its corners are at a distance of 1.
    fileprivate var toUnitRadius: Transform {
        let scale = 2.0.squareRoot() / size
        return Transform(scale: scale, move: -center * scale)
    }
}
