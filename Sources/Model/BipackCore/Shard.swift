/// One of several equal shares of some work.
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

    /// Neighbours, so that a decoder runs on from one to the next.
    package func share<Item>(of items: [Item]) -> [Item] {
        Array(items[items.count * index / count..<items.count * (index + 1) / count])
    }
}
