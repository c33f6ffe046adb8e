import Foundation

/// The formulas of ITU-R BT.2100 and BT.2408, written out here so that tests do not lean on Bipack's own.
enum Standard: String, CaseIterable {
    case hlg, pq

    typealias RGB = SIMD3<Double>

    private static let luma = RGB(0.2627, 0.678, 0.0593)

    var tags: String {
        "-colorspace bt2020nc -color_primaries bt2020 -color_trc \(self == .hlg ? "arib-std-b67" : "smpte2084")"
    }

    /// The light of an SDR colour whose white lies at 203 nits, in BT.2020 by the matrix of BT.2087.
    static func nits(ofSDR values: RGB) -> RGB {
        let light = each(values) { 203 * pow($0, 2.4) }
        let rows: [RGB] = [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]]
        return RGB(rows.map { ($0 * light).sum() })
    }

    func signal(ofNits nits: RGB) -> RGB {
        guard self == .hlg else {
            return Self.each(nits) {
                let y = pow($0 / 10_000, 2610.0 / 16384)
                return pow((3424.0 / 4096 + 2413.0 / 128 * y) / (1 + 2392.0 / 128 * y), 2523.0 / 32)
            }
        }
        let scene = nits / 1000 * pow(max(1e-9, (nits * Self.luma).sum() / 1000), -0.2 / 1.2)
        return Self.each(scene) {
            $0 <= 1.0 / 12 ? (3 * $0).squareRoot() : 0.17883277 * log(12 * $0 - 0.28466892) + 0.55991073
        }
    }

    /// Y′, Cb and Cr in ten bits.
    func codes(ofNits nits: RGB) -> [Int] {
        let signal = signal(ofNits: nits)
        let y = (signal * Self.luma).sum()
        let codes: [Double] = [64 + 876 * y, 512 + 896 * (signal.z - y) / 1.8814, 512 + 896 * (signal.x - y) / 1.4746]
        return codes.map { Int($0.rounded()) }
    }

    private static func each(_ values: RGB, _ change: (Double) -> Double) -> RGB {
        RGB(change(values.x), change(values.y), change(values.z))
    }
}

extension Workspace {
    /// The width of a patch. A clip of patches is as high.
    static let patch = 16

    /// Three lossless 10-bit frames of patches side by side, each given as Y′, Cb and Cr.
    func patches(_ name: String, _ codes: [[Int]], tags: String, codec: String = "-c:v ffv1") throws {
        let planes = (0..<3).flatMap { plane in
            let side = plane == 0 ? Self.patch : Self.patch / 2
            return repeatElement(codes.flatMap { repeatElement(UInt16($0[plane]), count: side) }, count: side).joined()
        }
        let frames = Array(repeatElement(planes, count: 3).joined()).withUnsafeBytes { Data($0) }
        let size = "\(Self.patch * codes.count)x\(Self.patch)"
        try ffmpeg(
            "-f rawvideo -pix_fmt yuv420p10le -s \(size) -r 30 -i - \(tags) -color_range tv \(codec) \(name)",
            input: frames)
    }

    /// The codes in the middle of each patch of the first frame.
    func patchCodes(_ name: String, count: Int) throws -> [[Int]] {
        let words = try ffmpeg("-i \(name) -frames:v 1 -pix_fmt yuv444p10le -f rawvideo -").withUnsafeBytes {
            Array($0.bindMemory(to: UInt16.self))
        }
        let width = Self.patch * count
        return (0..<count).map { index in
            (0..<3).map { Int(words[($0 * Self.patch + Self.patch / 2) * width + index * Self.patch + Self.patch / 2]) }
        }
    }
}
