import BipackCore

/// Finds where a stream's timestamps start anew, and closes the jumps. Recordings that were joined then play one after
/// the other, each with its sound where it was against its picture.
struct TimeJumps {
    /// In seconds. A shorter gap is time in which nothing was recorded. FFmpeg draws the line here too.
    private static let longestGap: Rational = 10
    /// Timestamps may jitter back by this much.
    private static let longestStepBack = Rational(1, 10)
    /// Two streams have made the same jump if closing it moves them by amounts that differ by less than this.
    private static let largestSkew: Rational = 2

    private(set) var jumps: [StreamClock.Jump] = []
    private let timeBase: Rational

    /// Corrects the stamps.
    ///
    /// - Parameters:
    ///   - picture: The jumps of the picture, which the sound follows.
    ///   - other: The stamps of another stream. A gap is no jump if that one goes on through it.
    init(
        closingIn stamps: inout [PacketStamp], timeBase: Rational, following picture: TimeJumps?,
        beside other: [PacketStamp]
    ) {
        self.timeBase = timeBase
        let starts = Self.starts(ofPiecesIn: stamps, timeBase: timeBase, beside: other)
        var end = 0
        for (start, next) in zip([0] + starts, starts + [stamps.count]) {
            let piece = stamps[start..<next]
            if start > 0, let position = piece.first?.position, let first = piece.compactMap({ $0.pts ?? $0.dts }).min()
            {
                let own = end - first
                let offset = picture?.offset(near: Rational(own) * timeBase).map { ($0 / timeBase).rounded } ?? own
                jumps.append(StreamClock.Jump(position: position, offset: offset))
                for index in start..<next {
                    stamps[index].delay(by: offset)
                }
            }
            end = Self.end(of: stamps[start..<next]) ?? end
        }
    }

    /// In seconds.
    private func offset(near seconds: Rational) -> Rational? {
        let distance = { (offset: Rational) in (offset - seconds).magnitude }
        let nearest = jumps.lazy.map { Rational($0.offset) * timeBase }.min { distance($0) < distance($1) }
        return nearest.flatMap { distance($0) < Self.largestSkew ? $0 : nil }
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
