// Made by `make docs` from the parameter tables in Sources/Model/BipackEffects.
// swift-format-ignore-file

/// Removes a green, blue or other saturated screen.
public struct ChromaKey: LayerEffect, Hashable {
    /// The choices for `method`.
    public struct Method: ProjectValueConvertible, Hashable {
        public let projectValue: ProjectValue

        public static let difference = Self(projectValue: "difference")
        public static let distance = Self(projectValue: "distance")
    }

    /// The choices for `surround`.
    public struct Surround: ProjectValueConvertible, Hashable {
        public let projectValue: ProjectValue

        public static let keep = Self(projectValue: "keep")
        public static let remove = Self(projectValue: "remove")
    }

    /// The choices for `view`.
    public struct View: ProjectValueConvertible, Hashable {
        public let projectValue: ProjectValue

        public static let result = Self(projectValue: "result")
        public static let matte = Self(projectValue: "matte")
    }

    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - method: How the screen is told from the subject: difference needs no tuning, distance is GPUImage's key. Default: difference.
    ///   - color: The screen's colour. For the distance method, auto is #00ff00. Default: auto.
    ///   - clipBlack: Raise it to clear marks and noise from the screen; too high eats hair. Default: auto.
    ///   - clipWhite: Lower it to make a see-through subject solid; too low hardens the edges. Default: auto.
    ///   - despill: How much of the screen's tint is taken off the subject. Default: 1.
    ///   - shadows: How much of the shadows on the screen is kept, as transparent black. Default: 0.
    ///   - surround: Whether the room goes too: what lies around the screen or reaches into it, as lamps and stands do. Default: keep.
    ///   - holdout: A mask, written like a layer's, in which the picture stays opaque and keeps its colour. Default: none.
    ///   - choke: Eats this far into the subject's edge; below 0 it grows. Default: 0.
    ///   - feather: Softens the edge, as a blur of this radius would. Default: 0.
    ///   - plate: A picture of the empty screen from the same fixed camera, for creases and marks. Default: auto.
    ///   - threshold: For the distance method: colours this near the screen's vanish. Default: 0.4.
    ///   - smoothing: For the distance method: how much further off a colour is fully solid. Default: 0.1.
    ///   - view: Shows the keyed picture, or its alpha as opaque grey. Default: result.
    public init(
        method: Method? = nil,
        color: Animated<CSSColor>? = nil,
        clipBlack: Animated<Double>? = nil,
        clipWhite: Animated<Double>? = nil,
        despill: Animated<Double>? = nil,
        shadows: Animated<Double>? = nil,
        surround: Surround? = nil,
        holdout: MaskArea? = nil,
        choke: Animated<Distance>? = nil,
        feather: Animated<Distance>? = nil,
        plate: String? = nil,
        threshold: Animated<Double>? = nil,
        smoothing: Animated<Double>? = nil,
        view: View? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("chromaKey"),
            "method": method,
            "color": color,
            "clipBlack": clipBlack,
            "clipWhite": clipWhite,
            "despill": despill,
            "shadows": shadows,
            "surround": surround,
            "holdout": holdout,
            "choke": choke,
            "feather": feather,
            "plate": plate.map { ProjectValue($0) },
            "threshold": threshold,
            "smoothing": smoothing,
            "view": view,
        ])
    }

    /// The same with fewer parameters.
    public init(
        method: Method? = nil,
        color: Animated<CSSColor>? = nil,
        clipBlack: Animated<Double>? = nil,
        clipWhite: Animated<Double>? = nil,
        despill: Animated<Double>? = nil,
        choke: Animated<Distance>? = nil,
        feather: Animated<Distance>? = nil,
        plate: String? = nil,
        threshold: Animated<Double>? = nil,
        smoothing: Animated<Double>? = nil,
        view: View? = nil
    ) {
        self.init(method: method, color: color, clipBlack: clipBlack, clipWhite: clipWhite, despill: despill, shadows: nil, surround: nil, holdout: nil, choke: choke, feather: feather, plate: plate, threshold: threshold, smoothing: smoothing, view: view)
    }
}

/// Gives the picture one of eight photographic looks.
public struct Look: LayerEffect, Hashable {
    /// The choices for `name`.
    public struct Name: ProjectValueConvertible, Hashable {
        public let projectValue: ProjectValue

        public static let chrome = Self(projectValue: "chrome")
        public static let fade = Self(projectValue: "fade")
        public static let instant = Self(projectValue: "instant")
        public static let mono = Self(projectValue: "mono")
        public static let noir = Self(projectValue: "noir")
        public static let process = Self(projectValue: "process")
        public static let tonal = Self(projectValue: "tonal")
        public static let transfer = Self(projectValue: "transfer")
    }

    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - name: Colour: chrome (rich), fade (soft, lifted blacks), instant (instant film), process (cool), transfer (warm). Black and white: mono (soft), tonal (as it is), noir (hard).
    ///   - amount: From the original at 0 to the full look at 1. Default: 1.
    public init(
        name: Name,
        amount: Animated<Double>? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("look"),
            "name": name,
            "amount": amount,
        ])
    }
}

/// Grades the picture with a .cube file: 1D, 3D or both.
public struct Lut: LayerEffect, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - src: The .cube file.
    ///   - amount: From the original at 0 to the full grade at 1. Default: 1.
    public init(
        src: String,
        amount: Animated<Double>? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("lut"),
            "src": ProjectValue(src),
            "amount": amount,
        ])
    }
}

/// Changes exposure, tones, brightness, contrast, saturation and white balance.
public struct ColorAdjust: LayerEffect, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - brightness: Is added to every channel; 1 turns black into white. Default: 0.
    ///   - contrast: Scales the distance from middle grey. Default: 1.
    ///   - saturation: Scales the distance from the grey of the same luma; 0 is black and white. Default: 1.
    ///   - temperature: From cool blue at -1 to warm amber at 1, at the same brightness. Default: 0.
    ///   - tint: From green at -1 to magenta at 1, at the same brightness. Default: 0.
    ///   - exposure: In stops of light: 1 doubles it. It acts first, and on HDR footage before the tone map. Default: 0.
    ///   - highlights: Darkens or brightens the light tones. Darkening takes white and HDR's highlights along. Default: 0.
    ///   - shadows: Darkens or brightens the dark tones, and leaves black as it is. Default: 0.
    public init(
        brightness: Animated<Double>? = nil,
        contrast: Animated<Double>? = nil,
        saturation: Animated<Double>? = nil,
        temperature: Animated<Double>? = nil,
        tint: Animated<Double>? = nil,
        exposure: Animated<Double>? = nil,
        highlights: Animated<Double>? = nil,
        shadows: Animated<Double>? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("colorAdjust"),
            "brightness": brightness,
            "contrast": contrast,
            "saturation": saturation,
            "temperature": temperature,
            "tint": tint,
            "exposure": exposure,
            "highlights": highlights,
            "shadows": shadows,
        ])
    }

    /// The same with fewer parameters.
    public init(
        brightness: Animated<Double>? = nil,
        contrast: Animated<Double>? = nil,
        saturation: Animated<Double>? = nil,
        temperature: Animated<Double>? = nil
    ) {
        self.init(brightness: brightness, contrast: contrast, saturation: saturation, temperature: temperature, tint: nil, exposure: nil, highlights: nil, shadows: nil)
    }
}

/// Bends the tones of all channels, or of each, through points.
public struct Curves: LayerEffect, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - master: Points [in, out] for all channels, after their own. Black and white stay unless a point moves them. Default: [[0, 0], [1, 1]].
    ///   - red: The same for red alone. Default: [[0, 0], [1, 1]].
    ///   - green: The same for green alone. Default: [[0, 0], [1, 1]].
    ///   - blue: The same for blue alone. Default: [[0, 0], [1, 1]].
    public init(
        master: ProjectValue? = nil,
        red: ProjectValue? = nil,
        green: ProjectValue? = nil,
        blue: ProjectValue? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("curves"),
            "master": master,
            "red": red,
            "green": green,
            "blue": blue,
        ])
    }
}

/// Turns the picture into its negative.
public struct Invert: LayerEffect, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - amount: From the original at 0, through flat grey, to the negative at 1. Default: 1.
    public init(
        amount: Animated<Double>? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("invert"),
            "amount": amount,
        ])
    }
}

/// A Gaussian blur. It spreads past the edge of a text, a shape or a still with alpha. Video and opaque pictures keep their outline.
public struct Blur: LayerEffect, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - radius: The Gaussian's standard deviation. Default: 8.
    public init(
        radius: Animated<Distance>? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("blur"),
            "radius": radius,
        ])
    }
}

/// Surrounds a text, a shape or a sticker with its own light. In footage, the bright parts bloom.
public struct Glow: LayerEffect, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - radius: How far the light spreads, as for blur. Default: 16.
    ///   - amount: How strong it is. Default: 1.
    public init(
        radius: Animated<Distance>? = nil,
        amount: Animated<Double>? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("glow"),
            "radius": radius,
            "amount": amount,
        ])
    }
}

/// Brings out fine detail.
public struct Sharpen: LayerEffect, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - amount: Above 1, edges begin to show halos. Default: 0.5.
    public init(
        amount: Animated<Double>? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("sharpen"),
            "amount": amount,
        ])
    }
}

/// Adds the grain of film. It is new in each frame, and the same in every export.
public struct Grain: LayerEffect, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - amount: At 1 it is as coarse as film that was pushed far. Default: 0.3.
    public init(
        amount: Animated<Double>? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("grain"),
            "amount": amount,
        ])
    }
}

/// Darkens the picture softly towards its corners.
public struct Vignette: LayerEffect, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - amount: At 1 the corners are nearly black. Default: 0.5.
    public init(
        amount: Animated<Double>? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("vignette"),
            "amount": amount,
        ])
    }
}

/// Turns the picture into squares of their mean colour, from the top left.
public struct Pixelate: LayerEffect, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - size: The side of a square. Default: 16.
    public init(
        size: Animated<Distance>? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("pixelate"),
            "size": size,
        ])
    }
}

/// Casts a soft shadow of the picture's shape behind it.
public struct Shadow: LayerEffect, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - color: The shadow's colour where it is fullest. Default: #00000080.
    ///   - offset: How far it falls to the right and down. Default: [0, 8].
    ///   - radius: How soft it is, as for blur. Default: 8.
    public init(
        color: Animated<CSSColor>? = nil,
        offset: Animated<Coordinates>? = nil,
        radius: Animated<Distance>? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("shadow"),
            "color": color,
            "offset": offset,
            "radius": radius,
        ])
    }
}

/// Draws an outline around the picture's shape.
public struct Border: LayerEffect, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - color: The outline's colour. Default: #ffffff.
    ///   - width: How far it reaches outside the shape. Default: 4.
    public init(
        color: Animated<CSSColor>? = nil,
        width: Animated<Distance>? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("border"),
            "color": color,
            "width": width,
        ])
    }
}

/// Shakes the picture like a hand-held camera, enlarged just so much that no edge shows.
public struct Shake: LayerEffect, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - amount: The furthest that the picture moves. Default: 12.
    ///   - frequency: Jolts a second. Default: 10.
    public init(
        amount: Animated<Distance>? = nil,
        frequency: Animated<Double>? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("shake"),
            "amount": amount,
            "frequency": frequency,
        ])
    }
}

/// Twists the picture around a point, most in the middle and not at all at the rim.
public struct Vortex: LayerEffect, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - center: The point that it turns around. Default: [50%, 50%].
    ///   - radius: Where the twist ends. Default: 50%.
    ///   - angle: The turn at the centre, in degrees clockwise. Default: 360.
    public init(
        center: Animated<Coordinates>? = nil,
        radius: Animated<Distance>? = nil,
        angle: Animated<Double>? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("vortex"),
            "center": center,
            "radius": radius,
            "angle": angle,
        ])
    }
}

/// Repaints the picture in round dots of flat colour, which stay in place from frame to frame.
public struct Pointillize: LayerEffect, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - radius: The size of a dot. Default: 20.
    ///   - center: The point that the pattern is anchored at, and grows from. Default: [50%, 50%].
    public init(
        radius: Animated<Distance>? = nil,
        center: Animated<Coordinates>? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("pointillize"),
            "radius": radius,
            "center": center,
        ])
    }
}

/// Runs your own GLSL, which defines vec4 effect(vec2 uv).
public struct ShaderEffect: LayerEffect, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - src: The .glsl file.
    ///   - uniforms: Values for the shader's own uniforms, by name: a number, a list, true or false, a colour, or a picture's file. Default: {}.
    public init(
        src: String,
        uniforms: ProjectValue? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("shader"),
            "src": ProjectValue(src),
            "uniforms": uniforms,
        ])
    }
}

/// One picture fades into the other.
public struct Dissolve: LayerTransition, Hashable {
    public let projectValue: ProjectValue

    /// It has no parameters.
    public init() {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("dissolve"),
        ])
    }
}

/// The first picture fades into a colour, and the second out of it.
public struct Dip: LayerTransition, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - color: The colour in between. Default: #000000.
    public init(
        color: CSSColor? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("dip"),
            "color": color,
        ])
    }
}

/// An edge travels across, with the second picture behind it.
public struct Wipe: LayerTransition, Hashable {
    /// The choices for `direction`.
    public struct Direction: ProjectValueConvertible, Hashable {
        public let projectValue: ProjectValue

        public static let left = Self(projectValue: "left")
        public static let right = Self(projectValue: "right")
        public static let up = Self(projectValue: "up")
        public static let down = Self(projectValue: "down")
    }

    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - direction: Which way it travels. Default: left.
    public init(
        direction: Direction? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("wipe"),
            "direction": direction,
        ])
    }
}

/// The second picture pushes the first one out.
public struct Slide: LayerTransition, Hashable {
    /// The choices for `direction`.
    public struct Direction: ProjectValueConvertible, Hashable {
        public let projectValue: ProjectValue

        public static let left = Self(projectValue: "left")
        public static let right = Self(projectValue: "right")
        public static let up = Self(projectValue: "up")
        public static let down = Self(projectValue: "down")
    }

    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - direction: Which way it travels. Default: left.
    public init(
        direction: Direction? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("slide"),
            "direction": direction,
        ])
    }
}

/// The second picture moves in and covers the first, which stands still.
public struct Push: LayerTransition, Hashable {
    /// The choices for `direction`.
    public struct Direction: ProjectValueConvertible, Hashable {
        public let projectValue: ProjectValue

        public static let left = Self(projectValue: "left")
        public static let right = Self(projectValue: "right")
        public static let up = Self(projectValue: "up")
        public static let down = Self(projectValue: "down")
    }

    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - direction: Which way it travels. Default: left.
    public init(
        direction: Direction? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("push"),
            "direction": direction,
        ])
    }
}

/// A circle with the second picture in it opens from the middle.
public struct Iris: LayerTransition, Hashable {
    public let projectValue: ProjectValue

    /// It has no parameters.
    public init() {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("iris"),
        ])
    }
}

/// The first picture rushes towards the viewer, and the second falls back into place.
public struct Zoom: LayerTransition, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - scale: How large a picture is when it is gone. Default: 2.
    public init(
        scale: Double? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("zoom"),
            "scale": scale,
        ])
    }
}

/// The first picture goes out of focus, and comes back into focus as the second.
public struct BlurTransition: LayerTransition, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - radius: The blur in the middle, as for the effect. Default: 4%.
    public init(
        radius: Distance? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("blur"),
            "radius": radius,
        ])
    }
}

/// Runs a GLSL file in the gl-transitions convention.
public struct ShaderTransition: LayerTransition, Hashable {
    public let projectValue: ProjectValue

    /// - Parameters:
    ///   - src: The .glsl file.
    ///   - uniforms: Values for the shader's own uniforms, by name: a number, a list, true or false, a colour, or a picture's file. Default: {}.
    public init(
        src: String,
        uniforms: ProjectValue? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("shader"),
            "src": ProjectValue(src),
            "uniforms": uniforms,
        ])
    }
}
