/// A linear map between two colour models, as one row of weights for each resulting component.
package struct ColorMatrix: Hashable, Encodable, Sendable {
    package var first: Components
    package var second: Components
    package var third: Components

    package init(first: Components, second: Components, third: Components) {
        self.first = first
        self.second = second
        self.third = third
    }

    /// Scales each component by its own factor.
    package init(scaling factors: Components) {
        self.init(first: [factors.x, 0, 0], second: [0, factors.y, 0], third: [0, 0, factors.z])
    }

    package static func * (matrix: ColorMatrix, color: Components) -> Components {
        Components((matrix.first * color).sum(), (matrix.second * color).sum(), (matrix.third * color).sum())
    }

    /// It must have one.
    package var inverse: ColorMatrix {
        let cross = { (a: Components, b: Components) in
            Components(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
        }
        let columns = [cross(second, third), cross(third, first), cross(first, second)]
        let determinant = (first * columns[0]).sum()
        let row = { (index: Int) in Components(columns.map { $0[index] }) / determinant }
        return ColorMatrix(first: row(0), second: row(1), third: row(2))
    }

    /// The map that applies `earlier` and then `later`.
    package static func * (later: ColorMatrix, earlier: ColorMatrix) -> ColorMatrix {
        let row = { (weights: Components) -> Components in
            weights.x * earlier.first + weights.y * earlier.second + weights.z * earlier.third
        }
        return ColorMatrix(first: row(later.first), second: row(later.second), third: row(later.third))
    }
}

/// How luma and chroma derive from R′G′B′. Luma runs from 0 to 1, and chroma from −0.5 to 0.5.
package enum YCbCrMatrix: String, Hashable, Encodable, Sendable, CaseIterable {
    case bt601, bt709, bt2020, smpte240m, fcc

    package var lumaWeights: Components {
        switch self {
        case .bt601: Components(0.299, 0.587, 0.114)
        case .bt709: Components(0.2126, 0.7152, 0.0722)
        case .bt2020: Components(0.2627, 0.678, 0.0593)
        case .smpte240m: Components(0.212, 0.701, 0.087)
        case .fcc: Components(0.30, 0.59, 0.11)
        }
    }

    package var fromRGB: ColorMatrix {
        let luma = lumaWeights
        return ColorMatrix(
            first: luma,
            second: (Components(0, 0, 1) - luma) / (2 - 2 * luma.z),
            third: (Components(1, 0, 0) - luma) / (2 - 2 * luma.x))
    }

    package var toRGB: ColorMatrix {
        let luma = lumaWeights
        let red = 2 - 2 * luma.x
        let blue = 2 - 2 * luma.z
        return ColorMatrix(
            first: Components(1, 0, red),
            second: Components(1, -blue * luma.z / luma.y, -red * luma.x / luma.y),
            third: Components(1, blue, 0))
    }
}
