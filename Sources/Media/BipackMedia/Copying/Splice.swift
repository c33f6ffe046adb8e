import BipackCore
import CFFmpeg

/// The terms on which the GOPs of some sources, and encoded ones, can stand in one stream.
package struct Splice: Sendable {
    package let format: StreamFormat
    /// The main source's, with the parameter sets of the others.
    private(set) var header: StreamHeader
    /// The deepest of any source. The whole stream decodes this many frames ahead of showing them.
    private(set) var reorderDepth: Int

    /// Throws if the output cannot take the source's packets, or was asked to be something else.
    ///
    /// - Parameter isTransparent: Whether the project's background is.
    package init(main: CopyableVideo, options: VideoOptions, container: Container, isTransparent: Bool)
        throws(CopyObstacle)
    {
        format = main.format
        header = main.header
        reorderDepth = main.reorderDepth
        try check(options)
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

    /// Takes another source in, if its packets can follow those of the sources so far.
    package mutating func admit(_ other: CopyableVideo) -> Bool {
        guard other.format == format, fits(other.header) else { return false }
        for set in other.header.parameterSets {
            header.add(parameterSet: set)
        }
        reorderDepth = max(reorderDepth, other.reorderDepth)
        return true
    }

    var h264Sets: H264ParameterSets? { format.codec == .h264 ? H264ParameterSets(header.parameterSets) : nil }

    private func fits(_ other: StreamHeader) -> Bool {
        switch format.codec {
        case .h264:
            H264ParameterSets(header.parameterSets + other.parameterSets) != nil
                && H264ParameterSets(other.parameterSets)?.profile == h264Sets?.profile
        case .hevc: Set(other.parameterSets) == Set(header.parameterSets)
        case .ffv1: other == header
        case .vp9, .prores: true
        }
    }

    private func check(_ options: VideoOptions) throws(CopyObstacle) {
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
