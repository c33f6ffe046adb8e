import BipackCore

/// The primitives: every operation that changes a picture. Each renderer implements each once, and effects are built
/// from them. Where a step reads past the picture's border, the edge pixels repeat.
package enum Step: Hashable, Encodable, Sendable {
    // Alpha
    case matte(Matte)
    case layerMatte(LayerMatte)
    case mask(Mask)
    case rectangleMask(RectangleMask)
    case distanceKey(DistanceKey)
    case colorDifferenceKey(ColorDifferenceKey)
    /// Shrinks the alpha by `choke`, or grows it if that is negative, and blurs it by `feather`.
    case refineEdge(choke: Double, feather: Double)
    /// Replaces the picture by its alpha, as opaque grey.
    case showAlpha

    // Colour
    // These are defined on SDR values, as the keys and `showAlpha` are. In HDR those go on above 1, and are not
    // clamped.

    /// Multiplies a display's light by 2 to this power.
    case exposure(Double)
    /// Straight colour becomes `matrix` × colour + `offset`, clamped to 0…1.
    case matrix(ColorMatrix, offset: Components)
    case table(ColorTable, amount: Double)
    /// Darkens by `amount` × smoothstep(0.35, 1.1, r), where r is 0 in the middle and 1 in the corners.
    case vignette(amount: Double)
    /// Adds noise of mean 0 to the brightness. It reaches `amount` at most, and is the same for the same seed.
    case grain(amount: Double, seed: Int)

    // Filters
    /// A Gaussian with this standard deviation.
    case blur(Double)
    /// The mean of each square of this size, from the top left.
    case pixelate(Double)
    /// The picture plus `amount` × (the steps' result − the picture). A negative amount with a blur is an unsharp mask.
    case mix([Step], amount: Double)
    /// Joins the steps' result with the picture as a layer, at an opacity. Above 1 it is laid on several times.
    case overlay([Step], Layering, amount: Double)
    case lightWrap(LightWrap)

    // Warps
    /// Stretches the whole picture over a rectangle, and keeps its bounds.
    case reframe(Rect)
    /// Turns the picture clockwise at distance r < radius by degrees × (1 − r ÷ radius)².
    case swirl(center: Point, radius: Double, degrees: Double)
    /// Overlapping discs of flat colour on a jittered grid that is anchored at `center`.
    case dots(center: Point, radius: Double)

    // Growth
    /// Adds a transparent margin, into which a later blur can spread.
    case pad(Double)
    /// Lays a moved and blurred copy of the alpha behind the picture.
    case shadow(Color, offset: Point, blur: Double)
    /// Draws a border of this width around the picture's opaque shape.
    case outline(Color, width: Double)

    /// Hands the whole picture to a user's own code.
    case custom(CustomCall)
    /// The same for a user's GLSL.
    case shader(ShaderCall)

    package enum Layering: Hashable, Encodable, Sendable {
        case under
        /// Over it, with that blend mode.
        case screen
        /// In its place, as far as a matte shows.
        case through(LayerMatte)

        var matteLayers: [LayerPlan] { if case .through(let matte) = self { matte.group.layers } else { [] } }
    }

    /// How many standard deviations of a Gaussian can be seen.
    package static let blurReach = 3.0

    // The switches over `Step`, here and in the renderers, have no `default`, so a new primitive must answer each.

    /// What the picture covers after this step.
    package func bounds(ofPictureIn bounds: Rect) -> Rect {
        switch self {
        case .shadow(_, let offset, let blur):
            bounds.union(Rect(origin: bounds.origin + offset, size: bounds.size).grown(by: Self.blurReach * blur))
        case .outline(_, let width), .pad(let width): bounds.grown(by: width)
        case .mix(let steps, _), .overlay(let steps, _, _): steps.reduce(bounds) { $1.bounds(ofPictureIn: $0) }
        case .matte, .layerMatte, .grain, .mask, .rectangleMask, .distanceKey, .colorDifferenceKey, .refineEdge,
            .showAlpha, .exposure,
            .matrix, .table,
            .vignette, .blur, .pixelate, .reframe, .swirl, .dots, .lightWrap, .custom, .shader:
            bounds
        }
    }

    /// The pictures that it reads, beside the one that it changes.
    package var sourceFrames: [SourceFrame] {
        switch self {
        case .matte(let matte): [matte.frame]
        case .colorDifferenceKey(let key): key.plate.map { [$0] } ?? []
        case .shader(let call): call.sourceFrames
        case .layerMatte(let matte): matte.group.layers.flatMap(\.sourceFrames)
        case .lightWrap(let wrap): wrap.group.layers.flatMap(\.sourceFrames)
        case .mix(let steps, _): steps.flatMap(\.sourceFrames)
        case .overlay(let steps, let layering, _):
            steps.flatMap(\.sourceFrames) + layering.matteLayers.flatMap(\.sourceFrames)
        case .pad, .grain, .mask, .rectangleMask, .distanceKey, .refineEdge, .showAlpha, .exposure, .matrix, .table,
            .vignette, .blur,
            .pixelate,
            .reframe, .swirl, .dots, .shadow, .outline, .custom:
            []
        }
    }

    /// The layers that it draws, as a matte or over the picture.
    var layers: [LayerPlan] {
        switch self {
        case .layerMatte(let matte): matte.group.layers
        case .lightWrap(let wrap): wrap.group.layers
        case .mix(let steps, _): steps.flatMap(\.layers)
        case .overlay(let steps, let layering, _): steps.flatMap(\.layers) + layering.matteLayers
        case .matte, .mask, .rectangleMask, .distanceKey, .colorDifferenceKey, .refineEdge, .showAlpha, .exposure,
            .matrix,
            .table, .vignette, .grain, .blur, .pixelate, .reframe, .swirl, .dots, .pad, .shadow, .outline, .custom,
            .shader:
            []
        }
    }

    /// Whether an opaque picture stays opaque.
    package var staysOpaque: Bool {
        switch self {
        case .matte, .mask, .rectangleMask, .distanceKey, .colorDifferenceKey, .layerMatte, .pad, .shadow, .outline,
            .custom, .shader:
            false
        case .mix(let steps, _), .overlay(let steps, _, _): steps.allSatisfy(\.staysOpaque)
        case .grain, .refineEdge, .showAlpha, .exposure, .matrix, .table, .vignette, .blur, .pixelate, .reframe, .swirl,
            .dots, .lightWrap:
            true
        }
    }

    /// Whether it is a chroma key. If it is a layer's first effect, it is applied at the source's own resolution.
    package var isKey: Bool {
        switch self {
        case .distanceKey, .colorDifferenceKey: true
        case .matte, .layerMatte, .overlay, .pad, .grain, .mask, .rectangleMask, .refineEdge, .showAlpha, .exposure,
            .matrix, .table, .vignette, .blur,
            .pixelate, .mix, .lightWrap,
            .reframe, .swirl, .dots, .shadow, .outline, .custom, .shader:
            false
        }
    }
}

extension Step {
    /// A `matrix` step, or none if it would leave every colour as it is. Such a frame can then be copied.
    package static func changing(by matrix: ColorMatrix, offset: Components) -> [Step] {
        let changes = [matrix.first - [1, 0, 0], matrix.second - [0, 1, 0], matrix.third - [0, 0, 1], offset]
        return changes.allSatisfy { ($0 * $0).max() < 1e-18 } ? [] : [.matrix(matrix, offset: offset)]
    }
}
