import BipackCore

/// Makes the curves of a layer's keys, or of the keys of one object in it, and notes whether any of them changes.
final class CurveMaker {
    private let preparation: Preparation
    private let path: String
    private let span: Range<Rational>
    private var isConstant = true

    init(_ preparation: Preparation, at path: String, in span: Range<Rational>) {
        self.preparation = preparation
        self.path = path
        self.span = span
    }

    /// - Parameter key: Nil for the object itself.
    func callAsFunction<Value: JSONWritable & Interpolable>(_ animated: Animated<Value>, _ key: String?) -> Curve<Value>
    {
        let curve = preparation.curve(animated, at: key.map { "\(path).\($0)" } ?? path, in: span)
        isConstant = isConstant && curve.isConstant
        return curve
    }

    /// The value of one of the keys. `make` is given a maker for the keys inside it, and returns how to compute it.
    func varying<Value>(_ key: String, _ make: (CurveMaker) -> @Sendable (Rational) -> Value) -> Varying<Value> {
        let inner = CurveMaker(preparation, at: "\(path).\(key)", in: span)
        let compute = make(inner)
        isConstant = isConstant && inner.isConstant
        return Varying(isConstant: inner.isConstant, compute)
    }

    func points(_ points: [Animated<LengthPair>], _ key: String) -> [Curve<LengthPair>] {
        points.enumerated().map { self($1, "\(key)[\($0)]") }
    }
}
