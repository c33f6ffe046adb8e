/// The primaries and the transfer function of R′G′B′ values. Bipack works in BT.709, and converts every other space to
/// it through a table.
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

    package static let bt709 = ColorSpace(primaries: 1, transfer: 1)

    package static let linear = ColorSpace(primaries: 1, transfer: 8)
    private static let tables = Locked<[ColorSpace: ColorTable]>([:])

    package var primaries: Primaries
    package var transfer: Transfer

    /// From the code points of ITU-T H.273, which every codec and container uses.
    package init(primaries: Int, transfer: Int) {
        self.transfer = [8: .linear, 16: .pq, 18: .hlg][transfer] ?? .sdr
        let usual: Primaries = self.transfer == .pq || self.transfer == .hlg ? .bt2020 : .bt709
        self.primaries = [1: .bt709, 9: .bt2020, 11: .p3, 12: .p3][primaries] ?? usual
    }

    /// Nil if the values can be used as they are.
    package var conversion: ColorTable? {
        guard self != .bt709 else { return nil }
        return Self.tables.withLock { tables in
            let table = tables[self] ?? makeTable()
            tables[self] = table
            return table
        }
    }

    private func makeTable() -> ColorTable {
        let name = "\(transfer.rawValue) \(primaries.rawValue)"
        let toBT709 = primaries.toBT709
        switch transfer {
        case .sdr: return ColorTable(name: name, outputsLinearLight: true) { toBT709 * $0.each(Self.light(ofSRGB:)) }
        case .linear: return ColorTable(name: name, size: 2, outputsLinearLight: true) { toBT709 * $0 }
        case .hlg: return ColorTable(name: name) { ToneMap.hlg.values(of: toBT709 * ToneMap.light(ofHLG: $0)) }
        case .pq: return ColorTable(name: name) { ToneMap.pq.values(of: toBT709 * $0.each(ToneMap.light(ofPQ:))) }
        }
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
    fileprivate var toBT709: ColorMatrix {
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
