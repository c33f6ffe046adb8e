/// The versions that undo and redo go through.
struct History<Version> {
    private static var longest: Int { 200 }

    private(set) var current: Version
    private var past: [Version] = []
    private var future: [Version] = []
    private var lastGesture: String?
    /// What could be redone before the last gesture.
    private var futureBeforeGesture: [Version] = []

    init(_ first: Version) { current = first }

    var canUndo: Bool { !past.isEmpty }
    var canRedo: Bool { !future.isEmpty }

    /// - Parameter gesture: Versions in a row with the same one, as from a drag, are a single step.
    func adding(_ version: Version, gesture: String? = nil) -> History {
        var next = History(version)
        next.past = continues(gesture) ? past : (past + [current]).suffix(Self.longest)
        next.lastGesture = gesture
        next.futureBeforeGesture = continues(gesture) ? futureBeforeGesture : future
        return next
    }

    /// As it was when a gesture began, or as it is for a new gesture.
    func before(_ gesture: String?) -> History {
        guard continues(gesture) else { return self }
        var earlier = undone
        earlier.future = futureBeforeGesture
        return earlier
    }

    func continues(_ gesture: String?) -> Bool { gesture != nil && gesture == lastGesture }

    var undone: History {
        guard let previous = past.last else { return self }
        var next = History(previous)
        next.past = past.dropLast()
        next.future = future + [current]
        return next
    }

    var redone: History {
        guard let following = future.last else { return self }
        var next = History(following)
        next.past = past + [current]
        next.future = future.dropLast()
        return next
    }
}
