import Bipack
import BipackCore
import BipackEffects
import BipackProject

/// The project behind `join`: recordings one after another.
struct JoinProject {
    /// The value of `--transition`, such as `dissolve:0.5`.
    struct Transition {
        fileprivate let type: String
        /// Nil is the usual one.
        fileprivate let duration: Time?

        init(_ text: String, named name: String) throws {
            let parts = text.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
            type = try ValueFormat.choice(transitionCatalogue.map(\.name)).value(of: .string(parts[0]), named: name)
            duration =
                try parts.count == 2
                ? ValueFormat.time.value(of: JSON(typed: parts[1]), named: name) : nil
        }
    }

    private let recordings: [Recording]
    private let largest: Recording
    private let session: MediaSession

    /// - Parameter paths: At least one.
    init(_ paths: [String], session: MediaSession) throws {
        self.session = session
        recordings = try paths.map { try Recording($0, session: session) }
        largest = recordings.max { $0.picture?.size.area ?? 0 < $1.picture?.size.area ?? 0 } ?? recordings[0]
    }

    func project(with transition: Transition?) throws -> JSON {
        let rate = largest.rate
        let counts = recordings.map { $0.frameCount(at: rate) }
        // In whole frames, so that the clip after a transition begins on one.
        let frames = { (time: Time) in rate.nearestFrame(to: time.seconds(at: rate)) }
        // One length serves every cut, so the shortest clip must have room for it at both ends.
        let usual = min(frames(TransitionUse.usualDuration), (counts.min() ?? 0) / 2)
        let overlap = transition.map { $0.duration.map(frames) ?? usual } ?? 0
        let layers = recordings.map { $0.layer(beside: largest) }
        var project = largest.project(playing: layers, keepsAlpha: recordings.allSatisfy(\.hasAlpha))
        if let transition {
            let keys: JSON = ["type": .string(transition.type), "duration": .string("\(overlap)f")]
            let later = layers.indices.dropFirst().map { LayerLocator.places([0, $0]) }
            project = try session.applying(.setTransition(later, keys, ripples: true), to: project)
        }
        // Left alone, the sequence would end with its last picture.
        if largest.picture != nil, recordings.last?.picture == nil {
            let total = counts.reduce(0, +) - overlap * (counts.count - 1)
            project = try project.setting(.string("\(total)f"), at: JSONPath(parsing: "layers[0].duration"))
        }
        return project
    }
}
