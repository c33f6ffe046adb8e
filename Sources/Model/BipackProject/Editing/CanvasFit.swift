import BipackCore

/// The usual ways for a picture to meet the whole canvas.
package enum CanvasFit: String, CaseIterable, Sendable {
    case fit, fill, blur

    /// A picture with one of these has been placed by hand.
    private static let keysOfPlacing = ["size", "position", "scale", "rotation", "offset", "corners"]

    package var summary: String {
        switch self {
        case .fit: "Shows all of the picture, with bars where its shape differs."
        case .fill: "Covers the canvas, and cuts off what reaches beyond it."
        case .blur: "Shows all of the picture, over a blurred copy."
        }
    }

    /// A key with nil is left to its default.
    fileprivate var keys: [(name: String, value: JSON?)] {
        let own: [(String, JSON?)] = [
            ("fit", self == .fill ? "cover" : "contain"), ("backdrop", self == .blur ? "blur" : nil),
        ]
        return Self.keysOfPlacing.map { ($0, nil) } + own
    }

    /// That of each video and image in a project that has one.
    package static func ofLayers(in project: JSON) -> [(layer: JSONPath, fit: CanvasFit)] {
        ofLayers(in: LayerNode(keys: project), at: [])
    }

    private static func ofLayers(in parent: LayerNode, at places: [Int]) -> [(layer: JSONPath, fit: CanvasFit)] {
        (parent.keys["layers"]?.elements ?? []).enumerated().flatMap { place, keys in
            let node = LayerNode(keys: keys)
            node.parent = parent
            return of(node).map { [(JSONPath(places: places + [place]), $0)] }
                ?? ofLayers(in: node, at: places + [place])
        }
    }

    private static func of(_ node: LayerNode) -> CanvasFit? {
        let type = node.value("type")
        guard type == "video" || type == "image" else { return nil }
        // An image that says nothing has its own size.
        let fit = node.value("fit") ?? (type == "video" ? "contain" : nil)
        return allCases.first { $0.keys.allSatisfy { ($0.name == "fit" ? fit : node.value($0.name)) == $0.value } }
    }
}

extension LayerTree {
    func fitToCanvas(_ nodes: [LayerNode], as fit: CanvasFit) {
        for node in nodes {
            for (name, value) in fit.keys {
                if value == nil { node.parent?.spreadDefault(name) }
                node.keys[name] = value
            }
        }
    }
}
