/// The sequence and picture parameter sets (SPS and PPS) of H.264 video, in which no id has two meanings.
struct H264ParameterSets: Hashable, Sendable {
    /// An SPS's id is below this.
    private static let idCount = 32
    /// The most that an `avcC` box lists: its counts have 5 and 8 bits.
    private static let mostListed = (sequence: 31, picture: 255)
    /// The profiles whose `avcC` box also states the chroma format and the depth.
    private static let highProfiles: Set<UInt8> = [100, 110, 122, 244]

    private var sequenceSets: [Int: [UInt8]] = [:]
    private var pictureSets: [Int: [UInt8]] = [:]

    /// Nil if one of the units is damaged, if two that differ have one id, or if they are too many to list.
    init?(_ units: some Sequence<[UInt8]>) {
        for unit in units {
            guard add(unit) else { return nil }
        }
        guard (1...Self.mostListed.sequence).contains(sequenceSets.count),
            (1...Self.mostListed.picture).contains(pictureSets.count)
        else { return nil }
    }

    /// The highest `profile_idc`.
    var profile: UInt8 { sequenceSets.values.map { $0[1] }.max() ?? 0 }

    /// The constraint flags that every SPS sets.
    var constraints: UInt8 { sequenceSets.values.reduce(0xFF) { $0 & $1[2] } }

    /// Whether each SPS allows lossless coding, which only High 4:4:4 Predictive has. FFmpeg reads a whole stream by the
    /// first one's answer.
    var losslessFlags: Set<Bool> { Set(sequenceSets.values.map(Self.allowsLossless)) }

    /// An id that is free for both an SPS and a PPS, since x264 gives one number to both.
    var unusedID: Int? {
        guard sequenceSets.count < Self.mostListed.sequence, pictureSets.count < Self.mostListed.picture else {
            return nil
        }
        return (0..<Self.idCount).first { sequenceSets[$0] == nil && pictureSets[$0] == nil }
    }

    /// An `avcC` box (ISO/IEC 14496-15) that lists every set, for units with lengths of four bytes.
    ///
    /// - Parameter chromaFormat: 1 for 4:2:0, 2 for 4:2:2 and 3 for 4:4:4.
    func configuration(chromaFormat: UInt8, bitDepth: UInt8) -> [UInt8] {
        let level = sequenceSets.values.map { $0[3] }.max() ?? 0
        var box: [UInt8] = [1, profile, constraints, level, 0xFF]
        box += [0xE0 | UInt8(sequenceSets.count)] + Self.listed(sequenceSets)
        box += [UInt8(pictureSets.count)] + Self.listed(pictureSets)
        if Self.highProfiles.contains(profile) {
            let depth = 0xF8 | (bitDepth &- 8)
            box += [0xFC | chromaFormat, depth, depth, 0]
        }
        return box
    }

    /// Its `qpprime_y_zero_transform_bypass_flag`, which follows the id, the chroma format and the two depths.
    private static func allowsLossless(_ set: [UInt8]) -> Bool {
        guard highProfiles.contains(set[1]) else { return false }
        var reader = BitReader(set.dropFirst(4))
        _ = reader.expGolomb()
        let isFullChroma = reader.expGolomb() == 3
        reader.skip(isFullChroma ? 1 : 0)
        _ = reader.expGolomb()
        _ = reader.expGolomb()
        return reader.flag()
    }

    private static func listed(_ sets: [Int: [UInt8]]) -> [UInt8] {
        sets.sorted { $0.key < $1.key }.flatMap { NALFraming.lengths(2).prefix(forLength: $1.count) + $1 }
    }

    private mutating func add(_ unit: [UInt8]) -> Bool {
        // An SPS has its profile, constraints and level before its id. No emulation prevention byte comes so early.
        let isSequence = unit.first.map { $0 & 31 == 7 } ?? false
        var reader = BitReader(unit.dropFirst(isSequence ? 4 : 1))
        guard let id = reader.expGolomb(), id < (isSequence ? Self.idCount : 256), unit.count <= UInt16.max else {
            return false
        }
        let earlier =
            isSequence ? sequenceSets.updateValue(unit, forKey: id) : pictureSets.updateValue(unit, forKey: id)
        return earlier == nil || earlier == unit
    }
}
