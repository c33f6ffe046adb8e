import BipackCore

/// A value over the project's time that is put together from several curves.
struct Varying<Value: Sendable>: Sendable {
    let isConstant: Bool
    private let compute: @Sendable (Rational) -> Value

    /// A constant one is computed once.
    init(isConstant: Bool, _ compute: @escaping @Sendable (Rational) -> Value) {
        self.isConstant = isConstant
        guard isConstant else {
            self.compute = compute
            return
        }
        let value = compute(0)
        self.compute = { _ in value }
    }

    func value(at time: Rational) -> Value { compute(time) }
}
