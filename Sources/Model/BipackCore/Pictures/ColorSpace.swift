/// The primaries and the transfer function of R′G′B′ values.
package struct ColorSpace: Hashable, Encodable, Sendable {
    /// The primaries of standard-definition video count as BT.709, as they do in players.
    package enum Primaries: String, Encodable, Sendable {
        case bt709, bt2020, p3
    }

    package enum Transfer: String, Encodable, Sendable {
        /// sRGB, BT.709 and their like.
        case sdr
        case linear, hlg, pq
    }

    // The three spaces that a project can work in.
    package static let bt709 = ColorSpace(primaries: 1, transfer: 1)
    package static let hlg = ColorSpace(primaries: 9, transfer: 18)
    package static let pq = ColorSpace(primaries: 9, transfer: 16)

    package static let linear = ColorSpace(primaries: 1, transfer: 8)

    package var primaries: Primaries
    package var transfer: Transfer

    /// From the code points of ITU-T H.273, which every codec and container uses.
    package init(primaries: Int, transfer: Int) {
        self.transfer = [8: .linear, 16: .pq, 18: .hlg][transfer] ?? .sdr
        let usual: Primaries = self.transfer == .pq || self.transfer == .hlg ? .bt2020 : .bt709
        self.primaries = [1: .bt709, 9: .bt2020, 11: .p3, 12: .p3][primaries] ?? usual
    }

    package var name: String { "\(transfer.rawValue) \(primaries.rawValue)" }
    package var isHDR: Bool { transfer == .hlg || transfer == .pq }

    /// The values that give the same light in another space. In an SDR space they may lie outside 0 to 1.
    package func values(_ values: Components, in other: ColorSpace) -> Components {
        guard self != other else { return values }
        return other.transfer.values(ofLight: primaries.matrix(to: other.primaries) * transfer.light(of: values))
    }

    package static func sRGB(ofLight light: Double) -> Double {
        light <= 0.0031308 ? light * 12.92 : 1.055 * Double.pow(light, 1 / 2.4) - 0.055
    }

    package static func light(ofSRGB value: Double) -> Double {
        value <= 0.04045 ? value / 12.92 : Double.pow((value + 0.055) / 1.055, 2.4)
    }
}

extension ColorSpace.Primaries {
    /// The matrix applies to linear light, with D65 as white.
    package func matrix(to other: Self) -> ColorMatrix { other.toBT709.inverse * toBT709 }

    private var toBT709: ColorMatrix {
        switch self {
        case .bt709: ColorMatrix(scaling: .one)
        case .bt2020:
            ColorMatrix(
                first: [1.66049, -0.58764, -0.07285], second: [-0.12455, 1.13290, -0.00835],
                third: [-0.01815, -0.10058, 1.11873])
        case .p3:
            ColorMatrix(
                first: [1.22494, -0.22494, 0], second: [-0.04206, 1.04206, 0], third: [-0.01964, -0.07864, 1.09828])
        }
    }
}

extension Components {
    package func each(_ change: (Double) -> Double) -> Components { Components(change(x), change(y), change(z)) }
}
