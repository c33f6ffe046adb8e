import BipackCore
import BipackProject

/// The operations on whole layers and their times.
extension Operations {
    mutating func split(_ request: JSON) throws {
        let time = JSON.time(ofFrames: try request.frame())
        var sequences = Set<[Int]>()
        // In a transition, splitting one clip splits the other too.
        let layers = try onTrack(request.layers).filter {
            !isInSequence($0) || sequences.insert($0.layerPlaces.dropLast()).inserted
        }
        selection = try apply(.together(layers.map { .split($0.locator, at: time) }))
    }

    mutating func trimStart(_ request: JSON) throws {
        let layer = try onTrack([request.layer])[0]
        let time = JSON.time(ofFrames: try request.required("frame", .whole(-1 << 30...1 << 30)))
        selection = try apply(.trimStart(layer.locator, to: time, ripples: isInSequence(layer)))
    }

    mutating func trimEnd(_ request: JSON) throws {
        let layer = try request.layer
        let time = JSON.time(ofFrames: try request.frame())
        selection = try apply(.trimEnd(layer.locator, to: time, ripples: isInSequence(layer)))
    }

    mutating func roll(_ request: JSON) throws {
        try apply(.roll(request.layer.locator, by: .time(ofFrames: request.frames)))
    }

    /// The footage moves later by so many frames. They count at the speed of the end where more footage comes in, as
    /// the room that the page is told of does.
    mutating func slip(_ request: JSON) throws {
        let entry = try timeline.overview.entry(of: request.layer)
        let timeMap = entry.timeMap
        let time = try timeline.rate.instant(ofFrame: request.frames)
        let edge = time > 0 ? 0 : entry.span.length
        let seconds = timeMap.isFrozen ? time : timeMap.distance(at: edge) - timeMap.distance(at: edge - time)
        selection = try apply(.slip(request.layer.locator, by: (timeMap.isReversed ? seconds : -seconds).timeJSON))
    }

    mutating func shift(_ request: JSON) throws {
        let moves = try request.layers.map { layer -> Edit in
            let span = try timeline.overview.entry(of: layer).span
            let start = try timeline.rate.firstFrame(from: span.lowerBound) + request.frames
            return .move(layer.locator, parent: nil, place: nil, start: .time(ofFrames: start))
        }
        selection = try apply(.together(moves))
    }

    /// `place` counts in the parent as it is before the move. Nil is the top, or the end of a sequence.
    mutating func move(_ request: JSON) throws {
        let given = try request["parent"] == "main" ? nil : JSONPath(request["parent"]).layer
        let parent = try given ?? mainSequence()
        let layer = try current(request.layer)
        let place = try request.value("place", .whole(0...Limits.layers)).map { place in
            let own = layer.layerPlaces
            let leavesEarlierPlace = own.dropLast() == parent.layerPlaces[...] && (own.last ?? place) < place
            return leavesEarlierPlace ? place - 1 : place
        }
        let start = try request["frame"].map { _ in JSON.time(ofFrames: try request.frame()) }
        selection = try apply(.move(layer.locator, parent: parent.locator, place: place, start: start))
    }

    mutating func delete(_ request: JSON) throws {
        let deletions = try request.layers.reversed().map { Edit.delete($0.locator, ripples: isInSequence($0)) }
        selection = try apply(.together(deletions))
    }

    /// Cuts `ranges` of frames out of all the layers.
    mutating func removeRanges(_ request: JSON) throws {
        let spans = try request.list("ranges").map {
            Edit.Span(from: .time(ofFrames: try $0.frame("start")), to: .time(ofFrames: try $0.frame("end")))
        }
        if MainTrack(of: project) != nil { try mainSequence() }
        selection = try apply(.remove(spans, within: .places([])))
    }

    mutating func duplicate(_ request: JSON) throws {
        selection = try apply(.together(onTrack(request.layers).map { .duplicate($0.locator) }))
    }

    mutating func group(_ request: JSON) throws {
        selection = try apply(.group(request.layers.map(\.locator), id: nil))
    }

    mutating func ungroup(_ request: JSON) throws { selection = try apply(.ungroup(request.layer.locator)) }
}
