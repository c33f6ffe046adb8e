@testable import BipackProject

/// Every key that some type of layer has.
let layerKeys = Layer.Kind.keyNames
