import BipackKernelInterface

/// A colour as three separate numbers. Unlike a SIMD vector, it leaves the compiler free to vectorise across pixels.
struct Triple {
    var red: Float
    var green: Float
    var blue: Float

    /// By BT.709.
    @inline(__always) var luma: Float { 0.2126 * red + 0.7152 * green + 0.0722 * blue }
    @inline(__always) var chroma: Triple { self - Triple(repeating: luma) }

    @inline(__always) func dot(_ other: Triple) -> Float { red * other.red + green * other.green + blue * other.blue }

    @inline(__always) static func + (a: Triple, b: Triple) -> Triple {
        Triple(red: a.red + b.red, green: a.green + b.green, blue: a.blue + b.blue)
    }
    @inline(__always) static func - (a: Triple, b: Triple) -> Triple {
        Triple(red: a.red - b.red, green: a.green - b.green, blue: a.blue - b.blue)
    }
    @inline(__always) static func * (a: Float, b: Triple) -> Triple {
        Triple(red: a * b.red, green: a * b.green, blue: a * b.blue)
    }
}

extension Triple {
    @inline(__always) init(repeating value: Float) { self.init(red: value, green: value, blue: value) }
}

/// One row of three planes.
struct Row {
    private let reds: UnsafeMutablePointer<Float>
    private let greens: UnsafeMutablePointer<Float>
    private let blues: UnsafeMutablePointer<Float>

    @inline(__always) init(_ color: ColorBlocks, _ y: Int) {
        (reds, greens, blues) = (color.first[y], color.second[y], color.third[y])
    }

    subscript(x: Int) -> Triple {
        @inline(__always) get { Triple(red: reds[x], green: greens[x], blue: blues[x]) }
        @inline(__always) nonmutating set {
            (reds[x], greens[x], blues[x]) = (newValue.red, newValue.green, newValue.blue)
        }
    }
}
