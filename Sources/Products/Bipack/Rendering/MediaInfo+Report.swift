import BipackCore
import BipackProject

extension MediaInfo {
    /// What `bipack probe --json` prints.
    package var report: JSON {
        [
            "width": width.map { JSON($0) } ?? .null,
            "height": height.map { JSON($0) } ?? .null,
            "fps": frameRate.map { JSON($0) } ?? .null,
            "duration": duration.map { JSON($0) } ?? .null,
            "frames": frameCount.map { JSON($0) } ?? .null,
            "hasAudio": .bool(hasAudio),
            "hasAlpha": hasAlpha.map(JSON.bool) ?? .null,
            "color": facts.picture?.format.report ?? .null,
            "sampleRate": facts.sound.map { JSON($0.sampleRate) } ?? .null,
            "channels": facts.sound.map { JSON($0.channels) } ?? .null,
        ]
    }
}

extension PictureFormat {
    fileprivate var report: JSON {
        let matrix =
            switch model {
            case .gray: "gray"
            case .rgb: "rgb"
            case .ycbcr(let matrix): matrix.rawValue
            }
        return [
            "matrix": .string(matrix), "range": .string(range.rawValue), "bitDepth": JSON(bitDepth),
            "space": .string(profile?.name ?? space.name),
        ]
    }
}
