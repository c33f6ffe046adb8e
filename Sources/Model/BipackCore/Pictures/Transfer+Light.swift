/// Between values and a display's linear light, which is measured in reference whites of 203 nits each (BT.2408).
///
/// SDR follows BT.1886, and is continued above 1 and mirrored below 0, so that it can hold any colour. HLG and PQ
/// follow BT.2100, with HLG on a display of 1,000 nits. The renderers have the same functions for whole pictures.
extension ColorSpace.Transfer {
    package static let referenceNits = 203.0
    package static let sdrGamma = 2.4

    /// The light of a value of 1.
    package var peak: Double {
        switch self {
        case .sdr, .linear: 1
        case .hlg: 1000 / Self.referenceNits
        case .pq: 10_000 / Self.referenceNits
        }
    }

    package func light(of values: Components) -> Components {
        switch self {
        case .linear: return values
        case .sdr: return values.each { mirroredPower($0, Self.sdrGamma) }
        case .pq: return peak * values.withinUnit.each(PQ.light)
        case .hlg:
            let scene = values.withinUnit.each(HLG.sceneLight)
            return peak * Double.pow(HLG.luminance(of: scene), HLG.systemGamma - 1) * scene
        }
    }

    package func values(ofLight light: Components) -> Components {
        switch self {
        case .linear: return light
        case .sdr: return light.each { mirroredPower($0, 1 / Self.sdrGamma) }
        case .pq: return (light / peak).withinUnit.each(PQ.value)
        case .hlg:
            let shown = (light / peak).withinUnit
            let gain = Double.pow(max(HLG.luminance(of: shown), 1e-12), 1 / HLG.systemGamma - 1)
            return (gain * shown).withinUnit.each(HLG.value)
        }
    }

    private func mirroredPower(_ base: Double, _ exponent: Double) -> Double {
        Double(signOf: base, magnitudeOf: Double.pow(abs(base), exponent))
    }
}

private enum HLG {
    static let systemGamma = 1.2
    private static let a = 0.17883277
    private static let b = 0.28466892
    private static let c = 0.55991073

    static func luminance(of light: Components) -> Double { (light * YCbCrMatrix.bt2020.lumaWeights).sum() }

    static func sceneLight(of value: Double) -> Double {
        value <= 0.5 ? value * value / 3 : (Double.exp((value - c) / a) + b) / 12
    }

    static func value(of light: Double) -> Double {
        light <= 1 / 12 ? (3 * light).squareRoot() : a * Double.log(12 * light - b) + c
    }
}

private enum PQ {
    private static let m1 = 0.1593017578125
    private static let m2 = 78.84375
    private static let c1 = 0.8359375
    private static let c2 = 18.8515625
    private static let c3 = 18.6875

    static func light(of value: Double) -> Double {
        let root = Double.pow(value, 1 / m2)
        return Double.pow(max(root - c1, 0) / (c2 - c3 * root), 1 / m1)
    }

    static func value(of light: Double) -> Double {
        let root = Double.pow(light, m1)
        return Double.pow((c1 + c2 * root) / (1 + c3 * root), m2)
    }
}

extension Components {
    var withinUnit: Components { clamped(lowerBound: .zero, upperBound: .one) }
}
