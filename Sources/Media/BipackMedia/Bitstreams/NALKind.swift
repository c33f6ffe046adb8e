/// What a NAL unit is, as far as copying must know.
enum NALKind {
    /// A slice of a picture that no later one looks back past.
    case idrSlice
    case otherSlice
    case parameterSet
    /// It must stay the first unit of its packet.
    case delimiter
    /// A decoder may stop at it, so it cannot stand before a join.
    case endOfStream
    case other

    /// From a unit's first byte, by table 7-1 of H.264.
    init(h264 header: UInt8) {
        self =
            switch header & 31 {
            case 1...4: .otherSlice
            case 5: .idrSlice
            case 7, 8: .parameterSet
            case 9: .delimiter
            case 11: .endOfStream
            default: .other
            }
    }

    /// From a unit's first byte, by table 7-1 of H.265.
    init(hevc header: UInt8) {
        self =
            switch header >> 1 & 63 {
            case 19, 20: .idrSlice
            case 0...31: .otherSlice
            case 32...34: .parameterSet
            case 35: .delimiter
            case 37: .endOfStream
            default: .other
            }
    }
}
