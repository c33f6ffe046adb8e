import BipackCore

/// Finds where a stream's timestamps start anew, and closes the jumps. Recordings that were joined then play one after
/// the other, each with its sound where it was against its picture.
struct TimeJumps {
    /// In seconds. A shorter gap is time in which nothing was recorded. FFmpeg draws the line here too.
    private static let longestGap: Rational = 10
    /// Timestamps may jitter back by this much.
    private static let longestStepBack = Rational(1, 10)
    /// The sound of one part may begin this much before that of the last has ended.
    private static let largestSkew: Rational = 2

    /// The sound lies some packets behind its picture in the file, or ahead of it.
    private static let packetsToSettle = 100

    private(set) var jumps: [StreamClock.Jump] = []

    /// Corrects the stamps.
    ///
    /// - Parameters:
    ///   - picture: The jumps of the picture, which the sound follows.
    ///   - other: The stamps of another stream. A gap is no jump if that one goes on through it.
    init(
        closingIn stamps: inout [PacketStamp], timeBase: Rational, following picture: TimeJumps?,
        beside other: [PacketStamp]
    ) {
        let starts = Self.starts(ofPiecesIn: stamps, timeBase: timeBase, beside: other)
        var end: Int?
        var followed: Int?
        for (start, next) in zip([0] + starts, starts + [stamps.count]) {
            let piece = stamps[start..<next]
            guard let position = piece.first?.position, let first = piece.compactMap({ $0.pts ?? $0.dts }).min() else {
                end = Self.end(of: piece) ?? end
                continue
            }
            var offset = end.map { $0 - first }
            if let jump = picture?.jump(before: piece), jump.position != followed {
                followed = jump.position
                let isInOrder = Rational((offset ?? 0) - jump.offset) * timeBase < Self.largestSkew
                offset = isInOrder || offset == nil ? jump.offset : offset
            }
            if let offset {
                jumps.append(StreamClock.Jump(position: position, offset: offset))
                for index in start..<next {
                    stamps[index].delay(by: offset)
                }
            }
            end = Self.end(of: stamps[start..<next]) ?? end
        }
    }

    /// The jump to the part of the picture that a piece of sound lies beside. The streams have one time base.
    private func jump(before piece: ArraySlice<PacketStamp>) -> StreamClock.Jump? {
        let opening = piece.prefix(min(Self.packetsToSettle, piece.count / 2 + 1))
        guard let position = opening.compactMap(\.position).last else { return nil }
        return jumps.prefix(jumps.countOfLeading { $0.position <= position }).last
    }

    private static func starts(ofPiecesIn stamps: [PacketStamp], timeBase: Rational, beside other: [PacketStamp])
        -> [Int]
    {
        let forward = (longestGap / timeBase).ceiling
        let back = (longestStepBack / timeBase).ceiling
        let otherTimes = other.compactMap(\.dts).sorted()
        var last: Int?
        return stamps.indices.filter { index in
            guard let time = stamps[index].dts, stamps[index].position != nil else { return false }
            defer { last = time }
            guard let last else { return false }
            guard time - last > forward else { return last - time > back }
            let middle = last + (time - last) / 2
            let goesOn = otherTimes.dropFirst(otherTimes.countOfLeading { $0 < middle }).first.map {
                $0 - middle < forward / 4
            }
            return goesOn != true
        }
    }

    private static func end(of piece: ArraySlice<PacketStamp>) -> Int? {
        let times = piece.compactMap { $0.pts ?? $0.dts }.sorted()
        let interval = times.count > 1 ? times[times.count - 1] - times[times.count - 2] : 1
        return times.last.map { $0 + (piece.last?.duration ?? max(1, interval)) }
    }
}
