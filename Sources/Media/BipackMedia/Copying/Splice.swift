import BipackCore
import CFFmpeg

/// The terms on which the GOPs of some sources, and encoded ones, can stand in one stream.
package struct Splice: Sendable {
    package let format: StreamFormat
    /// The main source's, with the parameter sets of the others.
    private(set) var header: StreamHeader
    /// The deepest of any source. The whole stream decodes this many frames ahead of showing them.
    private(set) var reorderDepth: Int

    /// What was asked for. Every source must keep to it.
    private let longestGOP: Int?

    /// Throws if the output cannot take the source's packets, or was asked to be something else.
    ///
    /// - Parameter isTransparent: Whether the project's background is.
    package init(main: CopyableVideo, options: VideoOptions, container: Container, isTransparent: Bool)
        throws(CopyObstacle)
    {
        format = main.format
        header = main.header
        reorderDepth = main.reorderDepth
        longestGOP = options.longestGOP
        try check(options)
        try checkGOPs(of: main)
        guard container.copiedVideoCodecs.contains(format.codec) else {
            throw CopyObstacle("is \(format.codec), which is not copied into .\(container)")
        }
        guard format.orientation == .upright || container.isQuickTimeFamily else {
            throw CopyObstacle("is stored rotated, which only .mp4 and .mov can say")
        }
        guard format.picture.hasAlpha == (isTransparent && container.holdsAlpha) else {
            throw CopyObstacle(
                format.picture.hasAlpha ? "has alpha, and the output has none" : "has no alpha, and the output has")
        }
    }

    /// Takes another source in. Throws if its packets cannot follow those of the sources so far.
    ///
    /// - Parameter mainName: What messages call the main source.
    package mutating func admit(_ other: CopyableVideo, beside mainName: String) throws(CopyObstacle) {
        if let difference = format.difference(from: other.format) ?? difference(from: other.header) {
            throw CopyObstacle("differs from \(mainName) in its \(difference)")
        }
        try checkGOPs(of: other)
        for set in other.header.parameterSets {
            header.add(parameterSet: set)
        }
        reorderDepth = max(reorderDepth, other.reorderDepth)
    }

    var h264Sets: H264ParameterSets? { format.codec == .h264 ? H264ParameterSets(header.parameterSets) : nil }

    /// Nil if one header can serve both.
    private func difference(from other: StreamHeader) -> String? {
        let settings = "encoder's settings"
        switch format.codec {
        case .h264:
            guard H264ParameterSets(other.parameterSets)?.profile == h264Sets?.profile else { return "profile" }
            let both = H264ParameterSets(header.parameterSets + other.parameterSets)
            return both?.losslessFlags.count == 1 ? nil : settings
        case .hevc: return Set(other.parameterSets) == Set(header.parameterSets) ? nil : settings
        case .ffv1: return other == header ? nil : settings
        case .vp9, .prores: return nil
        }
    }

    private func checkGOPs(of video: CopyableVideo) throws(CopyObstacle) {
        guard let longestGOP, video.longestGOP > longestGOP else { return }
        throw CopyObstacle("has GOPs of \(video.longestGOP) frames, and at most \(longestGOP) were asked for")
    }

    private func check(_ options: VideoOptions) throws(CopyObstacle) {
        if let depth = options.bitDepth, (depth > 8) != (format.picture.bitDepth > 8) {
            throw CopyObstacle("has \(format.picture.bitDepth) bits, and \(depth) were asked for")
        }
        guard options.bitsPerSecond == nil else {
            throw CopyObstacle("would keep its own bit rate, and another was asked for")
        }
        guard let chosen = options.codec else { return }
        let encoder = { (name: String) in try? findEncoder(name, of: AVMEDIA_TYPE_VIDEO, usualNames: []) }
        guard encoder(chosen) == encoder(format.codec.rawValue) else {
            throw CopyObstacle("is \(format.codec), and \(chosen) was asked for")
        }
    }
}
