import BipackCore

/// A GLSL expression: a call of a function in `GLSL` that gives a `vec4` for each pixel. Terms nest, and a whole tree
/// is one pass.
///
/// Every number is a uniform, so a pass's text depends on its shape alone. An animation compiles a new program only
/// when the shape changes.
struct Term {
    /// What every ES 3 device has, less some room for the function that the term goes into.
    static let limits = (textures: 12, vectors: 180)

    let function: String
    let operands: [Operand]
    let cost: (textures: Int, vectors: Int)

    init(_ function: String, _ operands: any OperandConvertible...) { self.init(function, operands.map(\.operand)) }

    init(_ function: String, _ operands: [Operand]) {
        self.function = function
        self.operands = operands
        // A call counts too, which bounds how deep they nest.
        cost = operands.map(\.cost).reduce((0, 1)) { ($0.0 + $1.textures, $0.1 + $1.vectors) }
    }
}

enum Operand {
    case term(Term)
    case texture(Texture)
    /// Uniform vectors, and how GLSL makes the value of their names.
    case numbers([SIMD4<Double>], expression: ([String]) -> String)

    var cost: (textures: Int, vectors: Int) {
        switch self {
        case .term(let term): term.cost
        case .texture: (1, 0)
        case .numbers(let vectors, _): (0, vectors.count)
        }
    }
}

protocol OperandConvertible {
    var operand: Operand { get }
}

extension Term: OperandConvertible {
    var operand: Operand { .term(self) }
}

extension Texture: OperandConvertible {
    var operand: Operand { .texture(self) }
}

extension Double: OperandConvertible {
    var operand: Operand { .numbers([[self, 0, 0, 0]]) { $0[0] + ".x" } }
}

extension Int: OperandConvertible {
    var operand: Operand { .numbers([[Double(self), 0, 0, 0]]) { "int(\($0[0]).x)" } }
}

extension Bool: OperandConvertible {
    var operand: Operand { .numbers([[self ? 1 : 0, 0, 0, 0]]) { $0[0] + ".x > 0.5" } }
}

extension SIMD2<Double>: OperandConvertible {
    var operand: Operand { .numbers([[x, y, 0, 0]]) { $0[0] + ".xy" } }
}

extension SIMD3<Double>: OperandConvertible {
    var operand: Operand { .numbers([SIMD4(self, 0)]) { $0[0] + ".xyz" } }
}

extension SIMD4<Double>: OperandConvertible {
    var operand: Operand { .numbers([self]) { $0[0] } }
}

extension ClosedRange<Double>: OperandConvertible {
    var operand: Operand { Point(lowerBound, upperBound).operand }
}

extension Operand: OperandConvertible {
    var operand: Operand { self }
}

extension Transform: OperandConvertible {
    var operand: Operand {
        .numbers([SIMD4(lowHalf: xAxis, highHalf: yAxis), SIMD4(lowHalf: origin, highHalf: .zero)]) {
            "mat3x2(\($0[0]), \($0[1]).xy)"
        }
    }
}

/// GLSL applies it as `vec3(point, 1) * matrix`.
extension Projection: OperandConvertible {
    var operand: Operand { .matrix(rows: [x, y, w]) }
}

/// Its rows become columns, so GLSL applies it as `color * matrix`.
extension ColorMatrix: OperandConvertible {
    var operand: Operand { .matrix(rows: [first, second, third]) }
}

extension Operand {
    static func matrix(rows: [SIMD3<Double>]) -> Operand {
        .numbers(rows.map { SIMD4($0, 0) }) { "mat3(\($0[0]).xyz, \($0[1]).xyz, \($0[2]).xyz)" }
    }
}

/// The first pixel and the last.
extension PixelRect: OperandConvertible {
    var operand: Operand { SIMD4(lowHalf: rect.origin, highHalf: rect.end - 1).operand }
}
