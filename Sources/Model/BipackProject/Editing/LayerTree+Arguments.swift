import BipackCore

/// Reading the layers and the times that an edit names.
extension LayerTree {
    func node(_ locator: LayerLocator) throws -> LayerNode {
        let node = try find(locator)
        guard node !== root else {
            throw Problem.invalid(nil, "the project is no layer", advice: "name one of its layers")
        }
        return node
    }

    func timedNode(_ locator: LayerLocator) throws -> LayerNode { try checkTimed(node(locator)) }

    /// A group, a sequence or the project.
    func container(_ locator: LayerLocator) throws -> LayerNode {
        let node = try checkTimed(find(locator))
        guard node.hasOwnLayers else {
            throw node.refusal("has no layers of its own", advice: "name a group or a sequence")
        }
        return node
    }

    @discardableResult
    func checkTimed(_ node: LayerNode) throws -> LayerNode {
        guard !node.isTimed else { return node }
        guard !sequence(first: node, next: \.parent).contains(where: \.isRepeated) else {
            throw node.refusal("is repeated by each, and so has no one time", advice: "change its keys instead")
        }
        throw node.refusal("is not enabled, and so has no time", advice: "enable it first")
    }

    func checkNoneIsRepeated(in group: LayerNode) throws {
        if let repeated = group.children.first(where: \.isRepeated) { try checkTimed(repeated) }
    }

    /// The instant of the first frame that is not before a time.
    func instant(_ time: JSON) throws -> Rational {
        let moment = try? ValueFormat.layerMoment.value(of: time, named: "time")
        let seconds = try moment.map { schedule.instant($0, in: root.times.span) } ?? seconds(time)
        return rate.instant(ofFrame: try rate.firstFrame(from: schedule.checked(seconds, at: "time")))
    }

    func range(_ span: Edit.Span) throws -> Range<Rational> {
        let start = try instant(span.start)
        let end = try instant(span.end)
        guard start <= end else {
            throw Problem.invalid(
                nil, "the range from \(span.start.excerpt) to \(span.end.excerpt) ends before it starts")
        }
        return start..<end
    }

    /// They may be below 0.
    func seconds(_ time: JSON) throws -> Rational {
        let seconds = try ValueFormat.signedTime.value(of: time, named: "time").seconds(at: rate)
        _ = try schedule.checked(seconds.magnitude, at: "time")
        return seconds
    }

    func wholeFrames(_ time: JSON) throws -> Rational {
        rate.instant(ofFrame: try rate.nearestFrame(to: seconds(time)))
    }

    private func find(_ locator: LayerLocator) throws -> LayerNode {
        switch locator {
        case .id(let id):
            guard let node = nodesByID[id] else {
                throw Problem.unknownLayer(id, at: "layers", among: nodesByID.keys.sorted())
            }
            return node
        case .places(let places):
            return try places.reduce(root) { parent, place in
                guard parent.originalChildren.indices.contains(place) else {
                    throw Problem.invalid(locator.description, "there is no such layer").coded(.unknownLayer)
                }
                return parent.originalChildren[place]
            }
        }
    }
}
