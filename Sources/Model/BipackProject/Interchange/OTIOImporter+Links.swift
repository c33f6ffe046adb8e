import BipackCore

/// Another program may have cut a layer in two, moved it to another track or deleted it, and kept its keys.
extension OTIOImporter {
    func withoutBrokenLinks(_ project: JSON) -> JSON {
        var ids = Set<String>()
        let unique = project.mappingLayers { layer, _ in
            var kept = layer
            kept["id"] = layer["id"]?.string.flatMap { ids.insert($0).inserted ? .string($0) : nil }
            return kept
        }
        return unique.mappingLayers { layer, siblings in
            withoutBrokenDuck(withoutBrokenMatte(layer, among: siblings), ids: ids)
        }
    }

    private func withoutBrokenMatte(_ layer: JSON, among siblings: [JSON]) -> JSON {
        guard let id = layer["matte"]?["layer"], !siblings.contains(where: { $0["id"] == id }) else { return layer }
        losses.add("a matte whose layer is gone, or shares its track, is left out", at: id.excerpt)
        return layer.setting("matte", nil)
    }

    private func withoutBrokenDuck(_ layer: JSON, ids: Set<String>) -> JSON {
        guard let written = layer["duck"]?["under"]?.elements?.compactMap(\.string) else { return layer }
        let under = written.flatMap { [$0, OTIOExporter.soundID(of: $0)] }.filter(ids.contains)
        var mended = layer
        mended["duck"]?["under"] = under.isEmpty ? nil : .array(under.map(JSON.string))
        if under.isEmpty { losses.add("a duck whose layers are gone now listens to all", at: written.first ?? "") }
        return mended
    }
}

extension JSON {
    /// With each layer at any depth changed, in the order of the file. `change` is given the layer's siblings too.
    fileprivate func mappingLayers(_ change: (JSON, [JSON]) -> JSON) -> JSON {
        guard let layers = self["layers"]?.elements else { return self }
        var result = self
        result["layers"] = .array(layers.map { change($0, layers).mappingLayers(change) })
        return result
    }
}
