/// Red, green and blue, or the three components of another colour model.
package typealias Components = SIMD3<Double>

/// A gamma-encoded colour with straight alpha, each part from 0 to 1. sRGB and BT.709 count as the same.
package struct Color: Hashable, Encodable, Sendable, CustomStringConvertible {
    package var rgb: Components
    package var alpha: Double

    package init(rgb: Components, alpha: Double = 1) {
        self.rgb = rgb
        self.alpha = alpha
    }

    /// An opaque colour from `0xRRGGBB`.
    package init(hex: UInt32) {
        self.init(rgb: Components(Double(hex >> 16 & 255), Double(hex >> 8 & 255), Double(hex & 255)) / 255)
    }

    package static let black = Color(hex: 0)
    package static let white = Color(hex: 0xFFFFFF)
    package static let transparent = Color(rgb: .zero, alpha: 0)

    package var isOpaque: Bool { alpha >= 1 }

    package var description: String {
        let parts = [rgb.x, rgb.y, rgb.z] + (isOpaque ? [] : [alpha])
        return "#" + parts.map { String(256 + Int(($0 * 255).rounded()), radix: 16).dropFirst() }.joined()
    }
}
