extension JSON {
    /// The object with a key set, or without it for nil.
    package func setting(_ key: String, _ value: JSON?) -> JSON {
        var object = self
        object[key] = value
        return object
    }

    /// The object with all the keys of another set in it.
    package func merging(_ other: JSON) -> JSON { (other.members ?? []).reduce(self) { $0.setting($1.key, $1.value) } }

    /// Sets some keys of an object. Those that it lacks go before another.
    package mutating func insert(_ new: KeyValuePairs<String, JSON?>, before successor: String) {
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
