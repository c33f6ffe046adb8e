import BipackEffects

extension CatalogueEntry {
    /// Its table, for `bipack effects --json` and the studio's controls.
    package var json: JSON {
        ["name": .string(name), "summary": .string(summary), "parameters": .array(parameters.map(\.json))]
    }
}

extension Parameter {
    package var typeName: String {
        switch kind {
        case .number: "number"
        case .length, .signedLength: "length"
        case .point: "point"
        case .color: "color"
        case .choice: "choice"
        case .file: "file"
        case .curve: "curve"
        case .uniforms: "uniforms"
        case .mask: "mask"
        }
    }

    fileprivate var json: JSON {
        var json: JSON = ["name": .string(name), "type": .string(typeName), "default": defaultValue?.json ?? .null]
        if case .number(let range) = kind {
            json["minimum"] = JSON(range.lowerBound)
            json["maximum"] = JSON(range.upperBound)
        } else if case .choice(let names) = kind {
            json["choices"] = .array(names.map(JSON.string))
        }
        json["usual"] = sliderRange.map { [JSON($0.lowerBound), JSON($0.upperBound)] }
        json["when"] = condition.map { ["parameter": .string($0.parameter), "is": .string($0.choice)] }
        json["animatable"] = .bool(canBeAnimated)
        json["summary"] = .string(summary)
        return json
    }
}
