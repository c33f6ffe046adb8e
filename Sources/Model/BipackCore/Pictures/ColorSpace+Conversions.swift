extension ColorSpace {
    private static let tables = Locked<[ColorSpace: ColorTable]>([:])

    /// What keeps the light of every colour in another space, as `values(_:in:)` does.
    package func conversion(to other: ColorSpace) -> [ColorOperation] {
        guard self != other else { return [] }
        let decoding: [ColorOperation] = transfer == .linear ? [] : [.toLight(transfer)]
        let gamut: [ColorOperation] =
            primaries == other.primaries ? [] : [.primaries(from: primaries, to: other.primaries)]
        return decoding + gamut + [.fromLight(other.transfer)]
    }

    /// What shows it in a working space or an output. For SDR that includes the tone map.
    package func rendition(in other: ColorSpace) -> [ColorOperation] {
        self != other && other == .bt709 ? [.table(tableToSDR, amount: 1)] : conversion(to: other)
    }

    private var tableToSDR: ColorTable {
        Self.tables.withLock { tables in
            let table = tables[self] ?? makeTable()
            tables[self] = table
            return table
        }
    }

    private func makeTable() -> ColorTable {
        let toBT709 = primaries.matrix(to: .bt709)
        switch transfer {
        case .sdr: return ColorTable(name: name, outputsLinearLight: true) { toBT709 * $0.each(Self.light(ofSRGB:)) }
        case .linear: return ColorTable(name: name, size: 2, outputsLinearLight: true) { toBT709 * $0 }
        case .hlg, .pq:
            let toneMap = ToneMap(peak: transfer.peak)
            return ColorTable(name: name) { toneMap.values(of: toBT709 * transfer.light(of: $0)) }
        }
    }
}

extension PictureFormat {
    /// What brings its R′G′B′ values into a working space.
    ///
    /// - Parameter exposure: In stops. It applies to HDR, before the tone map.
    package func conversion(to working: ColorSpace, exposure: Double = 0) -> [ColorOperation] {
        guard let profile else {
            let exposing: [ColorOperation] = [
                .toLight(space.transfer), .gain(Double.exp2(exposure)), .fromLight(space.transfer),
            ]
            return (exposure == 0 ? [] : exposing) + space.rendition(in: working)
        }
        guard working != .bt709 else { return [.table(profile, amount: 1)] }
        // Colours outside sRGB's gamut are kept.
        return [.lookUp(profile)] + (profile.outputsLinearLight ? ColorSpace.linear : .bt709).conversion(to: working)
    }
}
