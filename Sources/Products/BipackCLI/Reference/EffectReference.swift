import BipackCore
import BipackEffects
import BipackProject

/// The catalogue in words: for the terminal, and as a page of the manual.
enum EffectReference {
    static var listing: String {
        """
        Effects:
        \(table(effectCatalogue.map { ($0.name, $0.summary) }, column: 15))

        Transitions:
        \(table(transitionCatalogue.map { ($0.name, $0.summary) }, column: 15))

        "bipack effects NAME" gives the parameters of one.
        """
    }

    static var page: String {
        """
        # Effects and transitions

        <!-- Made by `make docs` from the parameter tables in Sources/Model/BipackEffects. -->

        An effect is `{"type": …}` and its parameters, in the `effects` of a layer. On an `adjustment` layer it acts on all
        that lies below. Every effect also takes `start` and `duration`, counted from the layer's start, and every number,
        length, point and colour can be [animated](project-file.md#animation).

        Lengths are pixels of the fitted picture, so a proxy and its original look the same. A percentage is of that
        picture: of its width and height in a point, and of its shorter side in a length.

        The looks follow the character of Core Image's photo effects of the same names. They are Bipack's own, and no
        pixel match. [Keying](keying.md) has a page of its own.

        ## Effects

        \(effectCatalogue.map { $0.markdown(picturedIn: "effect") }.joined(separator: "\n\n"))

        ## Transitions

        A layer of a `sequence` may have `"transition": {"type": …}`, with a `duration` (0.5 s) and an `easing` (`linear`).
        The default shrinks to fit a short layer. One on a first layer, after a gap or into the next transition is a warning.

        \(transitionCatalogue.map { $0.markdown(picturedIn: "transition") }.joined(separator: "\n\n"))
        """
    }
}

extension CatalogueEntry {
    var explanation: String {
        let rows = parameters.map {
            (
                $0.name,
                "\($0.summary) Allowed: \($0.format.allowed). \($0.defaultValue.map { "Default: \($0)." } ?? "Required.")"
            )
        }
        return ["\(name): \(summary)", table(rows, column: 15)].filter { !$0.isEmpty }.joined(separator: "\n\n")
    }

    /// - Parameter folder: Among the manual's images.
    func markdown(picturedIn folder: String? = nil) -> String {
        let rows = parameters.map {
            "| `\($0.name)` | \($0.values) | \($0.defaultValue.map { "`\($0)`" } ?? "required") | \($0.summary) |"
        }
        let table = rows.isEmpty ? [] : ["", "| parameter | values | default | |", "|---|---|---|---|"] + rows
        let picture = folder.map { ["", "![\(name)](images/\($0)/\(name).jpg)"] } ?? []
        return (["### \(name)", "", summary] + picture + table).joined(separator: "\n")
    }
}

extension Parameter {
    fileprivate var values: String {
        switch kind {
        case .number(let range): "\(range.lowerBound.short) to \(range.upperBound.short)"
        case .choice(let names): names.map { "`\($0)`" }.joined(separator: ", ")
        case .color: "colour"
        case .curve: "points from 0 to 1"
        case .uniforms: "names and values"
        default: typeName
        }
    }
}
