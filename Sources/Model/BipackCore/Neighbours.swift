/// Collects elements, and joins each to an earlier one that ends where it starts.
package struct NeighbourJoiner<Element, Edge: Hashable> {
    package private(set) var elements: [Element] = []
    private var indicesByEnd: [Edge: [Int]] = [:]
    private let start: (Element) -> Edge
    private let end: (Element) -> Edge
    private let join: (Element, Element) -> Element?

    /// - Parameter join: Makes one of an earlier and a later element, or gives nil if they must stay two.
    package init(
        start: @escaping (Element) -> Edge, end: @escaping (Element) -> Edge,
        join: @escaping (Element, Element) -> Element?
    ) {
        self.start = start
        self.end = end
        self.join = join
    }

    /// - Returns: The index of the element that it has become, or become a part of.
    @discardableResult
    package mutating func add(_ element: Element) -> Int {
        let earlier = indicesByEnd[start(element)]?.popLast()
        let joined = earlier.flatMap { join(elements[$0], element) }
        let index = joined.flatMap { _ in earlier } ?? elements.count
        elements.replaceSubrange(index..<min(index + 1, elements.count), with: [joined ?? element])
        // At the front, so that the layers of a group that is split meet their own halves in their order.
        indicesByEnd[end(elements[index]), default: []].insert(index, at: 0)
        return index
    }
}

extension Sequence {
    /// See `NeighbourJoiner`.
    package func joiningNeighbours<Edge: Hashable>(
        start: @escaping (Element) -> Edge, end: @escaping (Element) -> Edge,
        join: @escaping (Element, Element) -> Element?
    ) -> [Element] {
        var joiner = NeighbourJoiner(start: start, end: end, join: join)
        for element in self {
            joiner.add(element)
        }
        return joiner.elements
    }
}
