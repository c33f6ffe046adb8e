/// Pixels, or a share of something. An animation from one to the other passes through a sum of both.
package struct Length: Hashable, Sendable {
    package var pixels = 0.0
    /// A percentage, as a share of 1.
    package var share = 0.0

    package static let zero = Length()

    package static func pixels(_ pixels: Double) -> Length { Length(pixels: pixels) }
    package static func share(_ share: Double) -> Length { Length(share: share) }

    package func pixels(of whole: Double) -> Double { pixels + share * whole }
}

package struct LengthPair: Hashable, Sendable {
    package var x: Length
    package var y: Length
    /// Whether it was written as one length, whose percentage is of the shorter side.
    package var isUndirected: Bool

    package static let zero = LengthPair(.zero, .zero)
    package static let middle = LengthPair(.share(0.5), .share(0.5))

    package init(_ x: Length, _ y: Length) {
        self.x = x
        self.y = y
        isUndirected = false
    }

    package init(undirected length: Length) {
        self.init(length, length)
        isUndirected = true
    }

    package func pixels(of whole: Size) -> Point {
        let whole = isUndirected ? Size(repeating: whole.min()) : whole
        return Point(x.pixels(of: whole.x), y.pixels(of: whole.y))
    }
}

extension Length: CustomStringConvertible {
    package var description: String { share == 0 ? pixels.short : (100 * share).short + "%" }
}
