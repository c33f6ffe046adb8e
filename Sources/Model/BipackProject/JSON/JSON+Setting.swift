extension JSON {
    /// The object with a key set, or without it for nil.
    func setting(_ key: String, _ value: JSON?) -> JSON {
        var object = self
        object[key] = value
        return object
    }

    /// Sets some keys of an object. Those that it lacks go before another.
    mutating func insert(_ new: KeyValuePairs<String, JSON?>, before successor: String) {
        for (key, value) in new {
            guard let value, self[key] == nil, var members,
                let place = members.firstIndex(where: { $0.key == successor })
            else {
                self[key] = value
                continue
            }
            members.insert(Member(key, value), at: place)
            self = .object(members)
        }
    }
}
