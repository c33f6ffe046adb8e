import BipackCore
import CFFmpeg

// FFmpeg's names for the parts of a `ColorDescription`.

extension YCbCrMatrix {
    init?(tagged tag: AVColorSpace) {
        // BT.601 has two tags, for 525 and 625 lines, with the same weights.
        let tag = tag == AVCOL_SPC_SMPTE170M ? AVCOL_SPC_BT470BG : tag
        guard let matrix = Self.allCases.first(where: { $0.forFFmpeg == tag }) else { return nil }
        self = matrix
    }

    var forFFmpeg: AVColorSpace {
        switch self {
        case .bt601: AVCOL_SPC_BT470BG
        case .bt709: AVCOL_SPC_BT709
        case .bt2020: AVCOL_SPC_BT2020_NCL
        case .smpte240m: AVCOL_SPC_SMPTE240M
        case .fcc: AVCOL_SPC_FCC
        }
    }
}

extension PictureFormat.Range {
    var forFFmpeg: AVColorRange {
        switch self {
        case .limited: AVCOL_RANGE_MPEG
        case .full: AVCOL_RANGE_JPEG
        }
    }
}

extension ColorSpace.Primaries {
    var forFFmpeg: AVColorPrimaries {
        switch self {
        case .bt709: AVCOL_PRI_BT709
        case .bt2020: AVCOL_PRI_BT2020
        case .p3: AVCOL_PRI_SMPTE432
        }
    }
}

extension ColorSpace.Transfer {
    var forFFmpeg: AVColorTransferCharacteristic {
        switch self {
        case .sdr: AVCOL_TRC_BT709
        case .linear: AVCOL_TRC_LINEAR
        case .hlg: AVCOL_TRC_ARIB_STD_B67
        case .pq: AVCOL_TRC_SMPTE2084
        }
    }
}
