import BipackCore
import CFFmpeg

extension HDRMetadata {
    /// The units that H.264, HEVC and MP4 count a chromaticity and a luminance in.
    private static let chromaticitySteps = 50_000.0
    private static let luminanceSteps = 10_000.0

    /// From the container or else from the first frame. Values that no display has count as absent.
    init(of stream: Demuxer.Stream, firstFrame: Frame) {
        func value<Value: BitwiseCopyable>(_ ofStream: AVPacketSideDataType, _ ofFrame: AVFrameSideDataType) -> Value? {
            let size = MemoryLayout<Value>.size
            let bytes = stream.sideData(ofStream, size: size) ?? firstFrame.sideData(ofFrame) ?? []
            return bytes.count >= size ? bytes.withUnsafeBytes { $0.loadUnaligned(as: Value.self) } : nil
        }
        let display: AVMasteringDisplayMetadata? = value(
            AV_PKT_DATA_MASTERING_DISPLAY_METADATA, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA)
        let levels: AVContentLightMetadata? = value(AV_PKT_DATA_CONTENT_LIGHT_LEVEL, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL)
        self.init(mastering: display.flatMap(Self.mastering))
        guard let levels, max(levels.MaxCLL, levels.MaxFALL) <= 10_000 else { return }
        lightLevels = LightLevels(brightestPixel: Int(levels.MaxCLL), brightestFrame: Int(levels.MaxFALL))
    }

    /// For the container.
    var sideData: [(type: AVPacketSideDataType, bytes: [UInt8])] {
        let display = mastering.map { withUnsafeBytes(of: Self.forFFmpeg($0), Array.init) }
        let levels = lightLevels.map { levels in
            let raw = AVContentLightMetadata(
                MaxCLL: UInt32(levels.brightestPixel), MaxFALL: UInt32(levels.brightestFrame))
            return withUnsafeBytes(of: raw, Array.init)
        }
        return [
            display.map { (AV_PKT_DATA_MASTERING_DISPLAY_METADATA, $0) },
            levels.map { (AV_PKT_DATA_CONTENT_LIGHT_LEVEL, $0) },
        ].compactMap { $0 }
    }

    /// None for an encoder that cannot be told.
    func options(forEncoder name: String) -> [String: String] {
        let names = [
            "libx264": ("x264-params", "mastering-display", "cll"),
            "libx265": ("x265-params", "master-display", "max-cll"),
            "libsvtav1": ("svtav1-params", "mastering-display", "content-light"),
        ]
        guard let (option, displayKey, levelsKey) = names[name] else { return [:] }
        let parameters = [
            mastering.map { "\(displayKey)=\(Self.text(of: $0, inSteps: name != "libsvtav1"))" },
            lightLevels.map { "\(levelsKey)=\($0.brightestPixel),\($0.brightestFrame)" },
        ].compactMap { $0 }
        return parameters.isEmpty ? [:] : [option: parameters.joined(separator: ":")]
    }

    private static func mastering(_ raw: AVMasteringDisplayMetadata) -> Mastering? {
        let pairs = [raw.display_primaries.0, raw.display_primaries.1, raw.display_primaries.2, raw.white_point]
        let points = pairs.map { Point(av_q2d($0.0), av_q2d($0.1)) }
        let lowest = av_q2d(raw.min_luminance)
        let highest = av_q2d(raw.max_luminance)
        guard raw.has_primaries != 0, raw.has_luminance != 0, points.allSatisfy({ all($0 .>= 0) && all($0 .<= 1) }),
            lowest >= 0, lowest < highest, highest <= 10_000
        else { return nil }
        return Mastering(chromaticities: points, nits: lowest...highest)
    }

    private static func forFFmpeg(_ mastering: Mastering) -> AVMasteringDisplayMetadata {
        let fraction = { (value: Double, steps: Double) in
            AVRational(num: Int32((value * steps).rounded()), den: Int32(steps))
        }
        let pairs = mastering.chromaticities.map {
            (fraction($0.x, chromaticitySteps), fraction($0.y, chromaticitySteps))
        }
        return AVMasteringDisplayMetadata(
            display_primaries: (pairs[0], pairs[1], pairs[2]), white_point: pairs[3],
            min_luminance: fraction(mastering.nits.lowerBound, luminanceSteps),
            max_luminance: fraction(mastering.nits.upperBound, luminanceSteps), has_primaries: 1, has_luminance: 1)
    }

    /// As in `G(x,y)B(x,y)R(x,y)WP(x,y)L(highest,lowest)`.
    private static func text(of mastering: Mastering, inSteps: Bool) -> String {
        func pair(_ values: Point, steps: Double) -> String {
            let whole = (values * steps).rounded(.toNearestOrEven)
            return inSteps ? "(\(Int(whole.x)),\(Int(whole.y)))" : "(\(whole.x / steps),\(whole.y / steps))"
        }
        let points = zip(["G", "B", "R", "WP"], [1, 2, 0, 3]).map {
            $0 + pair(mastering.chromaticities[$1], steps: chromaticitySteps)
        }
        return points.joined() + "L"
            + pair(Point(mastering.nits.upperBound, mastering.nits.lowerBound), steps: luminanceSteps)
    }
}
