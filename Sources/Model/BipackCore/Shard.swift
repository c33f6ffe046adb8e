/// One of several equal parts of some work, for one machine of a farm.
package struct Shard: Sendable {
    package static let most = 1_000_000

    package let index: Int
    package let count: Int

    package init(_ index: Int, of count: Int) throws {
        guard index >= 0, index < count, count <= Self.most else {
            throw Problem.invalid("shard", "\(index) of \(count) is not valid", advice: "the first is 0")
        }
        self.index = index
        self.count = count
    }

    /// Consecutive items, so that a decoder does not have to seek between them.
    package func share<Item>(of items: [Item]) -> [Item] {
        Array(items[items.count * index / count..<items.count * (index + 1) / count])
    }
}
