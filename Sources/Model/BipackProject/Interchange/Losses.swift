import BipackCore

/// Collects what a conversion cannot carry, so that each kind of it is one warning.
struct Losses {
    private struct Kind: Hashable {
        let cause: String
        let advice: String?
    }

    private var kinds: [Kind] = []
    private var places: [Kind: (first: String, count: Int)] = [:]

    /// - Parameter place: The clip or the layer that has it.
    mutating func add(_ cause: String, at place: String, advice: String? = nil) {
        let kind = Kind(cause: cause, advice: advice)
        if places[kind] == nil { kinds.append(kind) }
        places[kind, default: (place, 0)].count += 1
    }

    func report(in warnings: Warnings, subject: String?) {
        for kind in kinds {
            guard let (first, count) = places[kind] else { continue }
            let place = first.isEmpty ? "" : " (\(first)\(count > 1 ? " and \(count - 1) more" : ""))"
            warnings.add(subject, kind.cause + place, advice: kind.advice)
        }
    }
}
