import BipackCore
import BipackKernelInterface

/// The colour of one cell, or three weights for it. It is no SIMD type, so that a loop can take several cells at once.
struct CellColor {
    var red: Float
    var green: Float
    var blue: Float

    @inline(__always) var luma: Float {
        KeyTuning.lumaOfRed * red + KeyTuning.lumaOfGreen * green + KeyTuning.lumaOfBlue * blue
    }

    var parts: [Float] { [red, green, blue] }

    @inline(__always) func dot(_ other: CellColor) -> Float {
        red * other.red + green * other.green + blue * other.blue
    }

    @inline(__always) static func + (a: CellColor, b: CellColor) -> CellColor {
        CellColor(red: a.red + b.red, green: a.green + b.green, blue: a.blue + b.blue)
    }
    @inline(__always) static func - (a: CellColor, b: CellColor) -> CellColor {
        CellColor(red: a.red - b.red, green: a.green - b.green, blue: a.blue - b.blue)
    }
    @inline(__always) static func * (a: Float, b: CellColor) -> CellColor {
        CellColor(red: a * b.red, green: a * b.green, blue: a * b.blue)
    }
}

extension CellColor {
    init(_ color: SIMD3<some BinaryFloatingPoint>) {
        self.init(red: Float(color.x), green: Float(color.y), blue: Float(color.z))
    }
}

/// A colour for each cell.
struct ColorGrid {
    private let reds: CellGrid
    private let greens: CellGrid
    private let blues: CellGrid

    var size: PixelSize { reds.size }
    var planes: [CellGrid] { [reds, greens, blues] }

    init(planes: [CellGrid]) {
        reds = planes[0]
        greens = planes[1]
        blues = planes[2]
    }

    /// Each plane has a loop of its own, which works out only its part of the colour.
    @inline(__always)
    init(size: PixelSize, color: (_ index: Int) -> CellColor) {
        reds = CellGrid(size: size) { color($0).red }
        greens = CellGrid(size: size) { color($0).green }
        blues = CellGrid(size: size) { color($0).blue }
    }

    @inline(__always)
    subscript(index: Int) -> CellColor { CellColor(red: reds[index], green: greens[index], blue: blues[index]) }

    static func + (a: ColorGrid, b: ColorGrid) -> ColorGrid { ColorGrid(size: a.size) { a[$0] + b[$0] } }
    static func - (a: ColorGrid, b: ColorGrid) -> ColorGrid { ColorGrid(size: a.size) { a[$0] - b[$0] } }
}
