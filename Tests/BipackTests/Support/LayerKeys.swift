@testable import BipackProject

/// Every key that some type of layer has.
let layerKeys = Set(Layer.Kind.allCases.flatMap(\.keys).map(\.name)).sorted()
