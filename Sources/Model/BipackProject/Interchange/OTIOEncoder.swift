import BipackCore

/// Writes the JSON of an `.otio` file, with every time at one rate.
struct OTIOEncoder {
    let rate: FrameRate

    func json(of timeline: OTIOTimeline) -> JSON {
        // As text, since other programs sort the keys of metadata and spell its numbers anew.
        let own = timeline.original.map {
            ["project": .string($0.project.description), "folder": .string($0.folder), "digest": .string($0.digest)]
                as JSON
        }
        return object(
            "Timeline.1", named: timeline.name, own: own,
            ["global_start_time": time(0), "tracks": json(of: timeline.stack)])
    }

    func json(of item: OTIOItem) -> JSON {
        let own = item.keys.map {
            (["keys": .string($0.description)] as JSON).setting("written", item.written.map(json))
        }
        let timed = { (schema: String, fields: KeyValuePairs<String, JSON>) in
            let common: JSON = [
                "source_range": item.sourceRange.map(range) ?? .null, "effects": .array(effects(of: item)),
                "markers": .array(item.markers.map(json)), "enabled": .bool(item.isEnabled),
            ]
            let parts = [
                object(schema, named: item.name, own: own, [:]), common, .object(fields.map(JSON.Member.init)),
            ]
            return JSON.object(parts.flatMap { $0.members ?? [] })
        }
        switch item.content {
        case .gap:
            return timed("Gap.1", [:])
        case .clip(let media):
            return timed(
                "Clip.2",
                ["media_references": ["DEFAULT_MEDIA": json(of: media)], "active_media_reference_key": "DEFAULT_MEDIA"])
        case .track(let kind, let items):
            return timed("Track.1", ["children": .array(items.map(json)), "kind": .string(kind)])
        case .stack(let items):
            return timed("Stack.1", ["children": .array(items.map(json))])
        case .transition(let type, let before, let after):
            return object(
                "Transition.1", named: item.name, own: own,
                ["in_offset": time(before), "out_offset": time(after), "transition_type": .string(type)])
        }
    }

    private func json(of written: OTIOItem.Written) -> JSON {
        [
            "sourceStart": double(written.sourceStart), "speed": double(written.speed), "head": double(written.head),
            "hasSourceTimes": .bool(written.hasSourceTimes),
        ]
    }

    private func json(of media: OTIOMedia) -> JSON {
        let available = media.availableRange.map(range) ?? .null
        switch media.source {
        case .missing:
            return object("MissingReference.1", ["available_range": available])
        case .file(let url):
            return object("ExternalReference.1", ["available_range": available, "target_url": .string(url)])
        case .generator(let kind, let parameters):
            return object(
                "GeneratorReference.1",
                ["available_range": available, "generator_kind": .string(kind), "parameters": parameters])
        case .pictures(let run):
            return object(
                "ImageSequenceReference.1",
                [
                    "available_range": available, "target_url_base": .string(run.base),
                    "name_prefix": .string(run.prefix),
                    "name_suffix": .string(run.suffix), "start_frame": JSON(run.firstNumber),
                    "frame_step": JSON(run.step),
                    "rate": double(run.rate.perSecond), "frame_zero_padding": JSON(run.digits),
                    "missing_frame_policy": "error",
                ])
        }
    }

    private func json(of marker: OTIOItem.Marker) -> JSON {
        object(
            "Marker.2", named: marker.title,
            ["color": "RED", "marked_range": range(marker.time..<marker.time), "comment": ""])
    }

    private func effects(of item: OTIOItem) -> [JSON] {
        let name = item.speed == 0 ? "FreezeFrame" : "LinearTimeWarp"
        let warp = object(name + ".1", ["effect_name": .string(name), "time_scalar": double(item.speed)])
        return (item.speed == 1 ? [] : [warp]) + item.effects.map { object("Effect.1", ["effect_name": .string($0)]) }
    }

    private func object(
        _ schema: String, named name: String = "", own: JSON? = nil, _ fields: KeyValuePairs<String, JSON>
    ) -> JSON {
        let head: JSON = [
            "OTIO_SCHEMA": .string(schema), "metadata": own.map { ["bipack": $0] } ?? [:], "name": .string(name),
        ]
        return .object((head.members ?? []) + fields.map(JSON.Member.init))
    }

    private func range(_ span: Range<Rational>) -> JSON {
        ["OTIO_SCHEMA": "TimeRange.1", "duration": time(span.length), "start_time": time(span.lowerBound)]
    }

    private func time(_ seconds: Rational) -> JSON {
        ["OTIO_SCHEMA": "RationalTime.1", "rate": double(rate.perSecond), "value": double(seconds * rate.perSecond)]
    }

    private func double(_ number: Rational) -> JSON { .number("\(number.double)") }
}
