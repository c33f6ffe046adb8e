import BipackCore

/// The few things in an MP4 or MOV file that FFmpeg 5.1 does not read, or reads needlessly, by ISO/IEC 14496-12.
struct MP4Boxes {
    private struct Box {
        let type: String
        let start: Int
        let content: Range<Int>
    }

    /// The fields of a sample entry that come before its boxes.
    private static let visualFieldsLength = 78
    private static let soundFieldsLength = 28
    /// More than any box but the file itself holds.
    private static let mostChildren = 1000

    let file: InputFile

    /// The part of a track's pictures that is to show.
    func aperture(ofTrack id: Int) -> Aperture? {
        guard let entry = tracks.first(where: { self.id(of: $0) == id }).flatMap(sampleEntry),
            let clap = child("clap", in: entry.content.dropFirst(Self.visualFieldsLength)), clap.content.count >= 32
        else { return nil }
        // The width, the height and the offset of the centre, each as a numerator and a denominator.
        let values = stride(from: 0, to: 32, by: 8).map {
            Double(Int32(truncatingIfNeeded: number(4, at: $0, in: clap))) / Double(number(4, at: $0 + 4, in: clap))
        }
        return Aperture(size: [values[0], values[1]], centerOffset: [values[2], values[3]])
    }

    /// Makes the integer PCM of ISO/IEC 23003-5 read as QuickTime's, which states its depth and byte order in the entry.
    var patchesForPCM: [DemuxerInput.Patch] {
        tracks.compactMap(sampleEntry).filter { $0.type == "ipcm" }.flatMap { entry -> [DemuxerInput.Patch] in
            guard let format = child("pcmC", in: entry.content.dropFirst(Self.soundFieldsLength)) else { return [] }
            let type = number(1, at: 4, in: format) & 1 == 1 ? "sowt" : "twos"
            let depth = UInt8(number(1, at: 5, in: format))
            return [
                DemuxerInput.Patch(position: entry.content.lowerBound - 4, bytes: Array(type.utf8)),
                DemuxerInput.Patch(position: entry.content.lowerBound + 18, bytes: [0, depth]),
            ]
        }
    }

    /// Makes every track but one read as empty, so that FFmpeg builds no index of the others.
    func patches(keepingOnlyTrack kept: Int) -> [DemuxerInput.Patch] {
        guard tracks.contains(where: { id(of: $0) == kept }) else { return [] }
        let others = tracks.filter { id(of: $0) != kept }.compactMap(sampleTable)
        return others.flatMap { boxes(in: $0.content).prefix(Self.mostChildren) }.filter { $0.type != "stsd" }.map {
            DemuxerInput.Patch(position: $0.start + 4, bytes: Array("free".utf8))
        }
    }

    /// For each track, the kinds of reference that it makes to others.
    var trackReferences: [(id: Int, types: [String])] {
        tracks.map { track in
            let references = boxes(in: child("tref", in: track.content)?.content ?? 0..<0).prefix(Self.mostChildren)
            return (id(of: track) ?? 0, references.map(\.type))
        }
    }

    /// Whether a file of fragments stops being boxes before its end. FFmpeg takes that for the end.
    var hasBrokenFragments: Bool {
        var end = 0
        var hasFragments = false
        for box in boxes(in: whole) {
            end = box.content.upperBound
            hasFragments = hasFragments || box.type == "moof"
        }
        return hasFragments && whole.upperBound - end > 8
    }

    private var whole: Range<Int> { 0..<file.status.byteCount }

    private var tracks: [Box] {
        let movie = child("moov", in: whole)
        return boxes(in: movie?.content ?? 0..<0).prefix(Self.mostChildren).filter { $0.type == "trak" }
    }

    private func id(of track: Box) -> Int? {
        child("tkhd", in: track.content).map { number(4, at: number(1, at: 0, in: $0) == 1 ? 20 : 12, in: $0) }
    }

    private func sampleTable(of track: Box) -> Box? {
        ["mdia", "minf", "stbl"].reduce(track as Box?) { parent, type in
            parent.flatMap { child(type, in: $0.content) }
        }
    }

    private func sampleEntry(of track: Box) -> Box? {
        let descriptions = sampleTable(of: track).flatMap { child("stsd", in: $0.content) }
        return descriptions.flatMap { box(atStartOf: $0.content.dropFirst(8)) }
    }

    private func child(_ type: String, in range: Range<Int>) -> Box? {
        boxes(in: range).prefix(Self.mostChildren).first { $0.type == type }
    }

    private func boxes(in range: Range<Int>) -> some Sequence<Box> {
        sequence(state: range) { rest in
            guard let box = box(atStartOf: rest) else { return nil }
            rest = box.content.upperBound..<rest.upperBound
            return box
        }
    }

    /// Nil if no box begins there.
    private func box(atStartOf range: Range<Int>) -> Box? {
        let header = file.bytes(min(16, range.count), at: range.lowerBound)
        guard header.count >= 8, header[4..<8].allSatisfy({ $0 >= 0x20 }) else { return nil }
        let (headerLength, length) =
            switch Int(bigEndian: header[..<4]) {
            case 0: (8, range.count)
            case 1: (16, Int(bigEndian: header[8...]))
            case let length: (8, length)
            }
        guard length >= headerLength, length <= range.count else { return nil }
        return Box(
            type: String(decoding: header[4..<8], as: UTF8.self), start: range.lowerBound,
            content: range.prefix(length).dropFirst(headerLength))
    }

    private func number(_ width: Int, at offset: Int, in box: Box) -> Int {
        Int(bigEndian: file.bytes(width, at: box.content.lowerBound + offset))
    }
}
