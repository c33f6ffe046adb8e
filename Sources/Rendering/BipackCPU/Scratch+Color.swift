import BipackCore
import BipackKernelInterface

/// The kernels' part in each `ColorOperation`. All work in place.
extension Scratch {
    func transform(_ color: ColorBlocks, by matrix: ColorMatrix, offset: Components, within limits: ClosedRange<Double>)
    {
        kernels.transform(
            color, red: Weights(matrix.first), green: Weights(matrix.second), blue: Weights(matrix.third),
            offset: Weights(offset), within: ValueLimits(limits))
    }

    func decode(_ color: ColorBlocks, by transfer: ColorSpace.Transfer) {
        let peak = Float(transfer.peak)
        switch transfer {
        case .linear: break
        case .sdr: color.forEachPlane { kernels.power($0, exponent: Float(ColorSpace.Transfer.sdrGamma)) }
        case .pq: color.forEachPlane { kernels.decodePQ($0, peak: peak) }
        case .hlg: kernels.decodeHLG(color, luma: Weights(YCbCrMatrix.bt2020.lumaWeights), peak: peak)
        }
    }

    func encode(_ color: ColorBlocks, by transfer: ColorSpace.Transfer) {
        let peak = Float(transfer.peak)
        switch transfer {
        case .linear: break
        case .sdr: color.forEachPlane { kernels.power($0, exponent: Float(1 / ColorSpace.Transfer.sdrGamma)) }
        case .pq: color.forEachPlane { kernels.encodePQ($0, peak: peak) }
        case .hlg: kernels.encodeHLG(color, luma: Weights(YCbCrMatrix.bt2020.lumaWeights), peak: peak)
        }
    }

    func lookUp(_ color: ColorBlocks, in table: ColorTable) {
        table.curves?.withLookupTable { kernels.lookUp(color, curves: $0) }
        table.cube?.withLookupTable {
            kernels.lookUp(color, cube: $0, scratch: block(PixelSize(color.first.width, 3)))
        }
    }

    func grade(_ color: ColorBlocks, by table: ColorTable) {
        lookUp(color, in: table)
        if table.outputsLinearLight {
            color.forEachPlane(kernels.encodeAsSRGB)
        } else if table.leavesRange {
            color.forEachPlane { kernels.remap($0, gain: 1, offset: 0) }
        }
    }

    /// The slope is continued by reflection: 2 × T(the colour cut off at 0) − T(its magnitude).
    func gradeExtended(_ color: ColorBlocks, by table: ColorTable) {
        let divisors = block(color.first.size, filledWith: 1)
        kernels.scaleToWhite(color, divisors: divisors)
        let reflected = copy(color)
        color.forEachPlane { kernels.remap($0, gain: 1, offset: 0) }
        for (magnitude, positive) in zip(reflected.planes, color.planes) {
            kernels.mix(magnitude, kept: -1, with: positive, added: 2)
        }
        grade(color, by: table)
        grade(reflected, by: table)
        for (plane, other) in zip(color.planes, reflected.planes) {
            kernels.mix(plane, kept: 2, with: other, added: -1)
            kernels.multiply(plane, by: divisors)
        }
    }
}

extension ColorBlocks {
    var planes: [Block<Float>] { [first, second, third] }

    fileprivate func forEachPlane(_ body: (Block<Float>) -> Void) {
        body(first)
        body(second)
        body(third)
    }
}

extension ColorTable.Lattice {
    fileprivate func withLookupTable(_ body: (LookupTable) -> Void) {
        let gain = Double(size - 1) / (high - low)
        entries.withUnsafeBufferPointer {
            body(LookupTable(entries: $0.baseAddress!, size: size, gain: Weights(gain), offset: Weights(-low * gain)))
        }
    }
}
