import BipackCore

/// A picture that is made of paints, each laid on through a shape: a gradient, a shape layer, or text in a gradient.
///
/// Shapes give only coverage, and the renderers supply the colour. So it is as deep as the output, whatever that is.
package struct Painting: Hashable, Encodable, Sendable {
    /// Where a paint shows.
    package enum Coverage: Hashable, Encodable, Sendable {
        case everywhere
        /// By the non-zero rule.
        case inside(Path)
        case along(Path, PathStroke)
        /// The alpha of a picture that is stretched over the box.
        case alpha(of: SourceFrame)
    }

    package struct Coat: Hashable, Encodable, Sendable {
        package let paint: Paint
        package let coverage: Coverage

        package init(_ paint: Paint, _ coverage: Coverage) {
            self.paint = paint
            self.coverage = coverage
        }
    }

    /// What is stretched over the source's resolution, in the units of the paths and gradients. Strokes reach beyond it.
    package let box: Rect
    /// A picture that is stretched over the box, under the coats.
    package let base: SourceFrame?
    /// From the bottom up.
    package let coats: [Coat]

    package init(in box: Rect, base: SourceFrame? = nil, coats: [Coat]) {
        self.box = box
        self.base = base
        self.coats = coats
    }

    var isOpaque: Bool { coats.contains { $0.coverage == .everywhere && $0.paint.isOpaque } }

    var frames: [SourceFrame] {
        [base].compactMap { $0 } + coats.compactMap { if case .alpha(let frame) = $0.coverage { frame } else { nil } }
    }
}

package enum Paint: Hashable, Encodable, Sendable {
    case color(Color)
    case gradient(Gradient)

    var isOpaque: Bool {
        switch self {
        case .color(let color): color.isOpaque
        case .gradient(let gradient): gradient.stops.allSatisfy(\.color.isOpaque)
        }
    }
}

/// Colours that are interpolated as in CSS: on encoded values, premultiplied. The first and the last go on outwards.
package struct Gradient: Hashable, Encodable, Sendable {
    package enum Kind: String, CaseIterable, Encodable, Sendable {
        case linear, radial
    }

    package struct Stop: Hashable, Encodable, Sendable {
        package let place: Double
        package let color: Color

        package init(_ color: Color, at place: Double) {
            self.place = place
            self.color = color
        }
    }

    package let kind: Kind
    /// Maps a point so that its place among the stops is its x or, for a radial one, its distance from 0.
    package let places: Transform
    /// In order, and at least two.
    package let stops: [Stop]

    package init(_ kind: Kind, places: Transform, stops: [Stop]) {
        self.kind = kind
        self.places = places
        self.stops = stops
    }
}

/// A line that is centred on a path.
package struct PathStroke: Hashable, Encodable, Sendable {
    package enum Cap: String, CaseIterable, Encodable, Sendable {
        case butt, round, square
    }

    package enum Arrow: String, CaseIterable, Encodable, Sendable {
        case none, start, end, both
    }

    /// An arrowhead is this many widths across, and as long.
    package static let arrowSize = 3.0
    /// A corner whose tip would be longer than this many widths is cut off, as in SVG.
    package static let miterLimit = 4.0

    package let width: Double
    /// The length of a dash, and of the gap after it.
    package var dash: Size?
    package var cap = Cap.butt
    package var arrow = Arrow.none
    /// The part that is drawn, in shares of the path's length.
    package var trim = 0.0...1.0

    package init(width: Double) {
        self.width = width
    }

    /// How far from the path it can reach.
    package var reach: Double { width * (arrow == .none ? Self.miterLimit / 2 : 1.2 * Self.arrowSize) }
}
