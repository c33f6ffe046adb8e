import BipackKernelInterface

/// The colours of eight pixels, or three weights for them.
struct ColorLanes {
    var red: Lanes
    var green: Lanes
    var blue: Lanes

    /// By BT.709.
    @inline(__always) var luma: Lanes {
        typealias K = KeyTuning
        return dot(ColorLanes(red: Lanes(K.lumaOfRed), green: Lanes(K.lumaOfGreen), blue: Lanes(K.lumaOfBlue)))
    }
    @inline(__always) var largest: Lanes { larger(red, larger(green, blue)) }

    @inline(__always) var chroma: ColorLanes { self - ColorLanes(repeating: luma) }

    @inline(__always) func dot(_ other: ColorLanes) -> Lanes {
        red * other.red + green * other.green + blue * other.blue
    }

    @inline(__always) func clamped(from floor: Lanes = 0, upTo limit: Lanes = 1) -> ColorLanes {
        ColorLanes(red: clamp(red, floor, limit), green: clamp(green, floor, limit), blue: clamp(blue, floor, limit))
    }

    @inline(__always) static func + (a: ColorLanes, b: ColorLanes) -> ColorLanes {
        ColorLanes(red: a.red + b.red, green: a.green + b.green, blue: a.blue + b.blue)
    }
    @inline(__always) static func - (a: ColorLanes, b: ColorLanes) -> ColorLanes {
        ColorLanes(red: a.red - b.red, green: a.green - b.green, blue: a.blue - b.blue)
    }
    @inline(__always) static func * (a: Lanes, b: ColorLanes) -> ColorLanes {
        ColorLanes(red: a * b.red, green: a * b.green, blue: a * b.blue)
    }
}

extension ColorLanes {
    @inline(__always) init(repeating value: Lanes) { self.init(red: value, green: value, blue: value) }

    /// The colour without luma that has this R − Y and B − Y.
    @inline(__always) init(redChroma red: Lanes, blueChroma blue: Lanes) {
        typealias K = KeyTuning
        let green = Lanes(-K.lumaOfRed / K.lumaOfGreen) * red - Lanes(K.lumaOfBlue / K.lumaOfGreen) * blue
        self.init(red: red, green: green, blue: blue)
    }

    @inline(__always) init(_ weights: Weights) {
        self.init(red: Lanes(weights.first), green: Lanes(weights.second), blue: Lanes(weights.third))
    }
}

/// One row of three planes.
struct Row {
    private let reds: UnsafeMutablePointer<Float>
    private let greens: UnsafeMutablePointer<Float>
    private let blues: UnsafeMutablePointer<Float>

    @inline(__always)
    init(
        _ reds: UnsafeMutablePointer<Float>, _ greens: UnsafeMutablePointer<Float>, _ blues: UnsafeMutablePointer<Float>
    ) {
        self.reds = reds
        self.greens = greens
        self.blues = blues
    }

    @inline(__always) init(_ color: ColorBlocks, _ y: Int) {
        self.init(color.first[y], color.second[y], color.third[y])
    }

    subscript(span: Span) -> ColorLanes {
        @inline(__always) get { ColorLanes(red: reds[span], green: greens[span], blue: blues[span]) }
        @inline(__always) nonmutating set {
            reds[span] = newValue.red
            greens[span] = newValue.green
            blues[span] = newValue.blue
        }
    }
}
