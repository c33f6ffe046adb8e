import BipackCore

/// The layer that an editor shows as its main track, whose clips close up.
///
/// It is the project's first sequence of footage. A project with none may begin with one plain clip, which stands for a
/// sequence of itself until an edit needs a real one.
package struct MainTrack: Sendable {
    /// A clip with one of these would look or last differently inside a sequence.
    private static let keysOfNoPlainClip = ["start", "end", "loop", "blendMode", "lightWrap", "each", "if", "enabled"]

    /// Among the project's layers.
    package let place: Int
    package let isSequence: Bool

    /// Nil if the project has none.
    package init?(of project: JSON) {
        let layers = project["layers"]?.elements ?? []
        if let place = layers.firstIndex(where: Self.isSequenceOfFootage) {
            self.place = place
            isSequence = true
        } else if let lowest = layers.first, Self.isPlainClip(lowest, among: layers) {
            place = 0
            isSequence = false
        } else {
            return nil
        }
    }

    /// The project with a sequence as its main track. It shows and plays the same.
    package static func made(in project: JSON) throws -> JSON {
        let track = MainTrack(of: project)
        guard track?.isSequence != true else { return project }
        let lowest = JSONPath(places: [0])
        let clips = track.flatMap { _ in project[at: lowest] }.map { [$0] } ?? []
        let sequence: JSON = ["type": "sequence", "layers": .array(clips)]
        return try JSONChange(track == nil ? .insert(sequence) : .set(sequence), at: lowest).applied(to: project)
    }

    private static func isSequenceOfFootage(_ layer: JSON) -> Bool {
        guard layer["type"] == "sequence", layer["each"] == nil, layer["enabled"]?.flag != false,
            let clips = layer["layers"]?.elements
        else { return false }
        return clips.isEmpty
            || clips.contains { !["audio", "text"].contains($0["type"] ?? layer["defaults"]?["type"]) }
    }

    private static func isPlainClip(_ layer: JSON, among layers: [JSON]) -> Bool {
        let endsByItself = layer["type"] == "video" && layer["speed"]?.double != 0
        let hasLength = endsByItself || (["video", "image"].contains(layer["type"]) && layer["duration"] != nil)
        let isMatte = layer["id"] != nil && layers.contains { $0["matte"]?["layer"] == layer["id"] }
        return hasLength && !isMatte && layer["matte"]?["layer"] == nil
            && keysOfNoPlainClip.allSatisfy { layer[$0] == nil }
    }
}
