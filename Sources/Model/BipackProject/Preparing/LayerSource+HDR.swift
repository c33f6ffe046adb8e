import BipackCore
import BipackEffects

extension ColorSpaceChoice {
    func space(firstVideo: PictureFacts?) -> ColorSpace {
        switch self {
        case .sdr: .bt709
        case .hlg: .hlg
        case .pq: .pq
        case .source: [.hlg, .pq].first { $0.transfer == firstVideo?.format.space.transfer } ?? .bt709
        }
    }
}

extension [LayerSource] {
    /// What the files say of their HDR, as far as it stays true of the project's frames.
    func hdrMetadata(in space: ColorSpace, on background: Color) -> HDRMetadata {
        let shown = flattened.filter(\.isShown)
        let footage = shown.compactMap(\.footage?.facts).filter(\.format.space.isHDR)
        guard space.isHDR, footage.allSatisfy({ $0.format.space == space }), !shown.contains(where: \.mayBrighten)
        else {
            return HDRMetadata()
        }
        let displays = Set(footage.map(\.hdr.mastering))
        var metadata = HDRMetadata(mastering: displays.count == 1 ? displays.first ?? nil : nil)
        let levels = footage.compactMap(\.hdr.lightLevels).filter { $0.brightestPixel > 0 }
        guard levels.count == footage.count, let pixel = levels.map(\.brightestPixel).max() else { return metadata }
        // Graphics are no brighter than reference white, but they and any framing change a frame's mean.
        let isOnlyCut = background == .black && shown.allSatisfy { $0.isOnlyCut(in: space) }
        let frames = levels.map(\.brightestFrame)
        metadata.lightLevels = HDRMetadata.LightLevels(
            brightestPixel: isOnlyCut ? pixel : Swift.max(pixel, Int(ColorSpace.Transfer.referenceNits)),
            brightestFrame: isOnlyCut && !frames.contains(0) ? frames.max() ?? 0 : 0)
        return metadata
    }

    private var flattened: [LayerSource] { flatMap { [$0] + $0.children.flattened } }
}

extension LayerSource {
    fileprivate var isShown: Bool {
        if case .subtitles(let subtitles) = layer.content { subtitles.isBurned } else { layer.appearance != nil }
    }

    fileprivate var mayBrighten: Bool {
        let effects = layer.appearance?.effects ?? []
        return effects.contains { $0.type == CustomUse.type || $0.effect.mayBrighten }
            || layer.transition?.transition.mayBrighten == true || layer.appearance?.blendMode != .normal
            || layer.appearance?.matte?.isPremultiplied == true || layer.appearance?.lightWrap != nil
    }

    fileprivate func isOnlyCut(in space: ColorSpace) -> Bool {
        layer.appearance == Appearance() && layer.transition == nil
            && (layer.group.map { $0.background == nil } == true || footage?.facts.format.space == space)
    }
}
