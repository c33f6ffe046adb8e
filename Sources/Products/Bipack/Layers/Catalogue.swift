// Made by `make docs` from the parameter tables in Sources/Model/BipackEffects.
// swift-format-ignore-file

/// Removes a green, blue or other saturated screen.
public struct ChromaKey: LayerEffect, ProjectValueReadable, Hashable {
    /// The choices for `method`.
    public struct Method: ProjectValueReadable, Hashable {
        /// How the project file writes it.
        public private(set) var projectValue: ProjectValue

        /// From what a project file has.
        public init(projectValue: ProjectValue) { self.projectValue = projectValue }

        /// `"difference"` in a project file.
        public static let difference = Self(projectValue: "difference")

        /// `"distance"` in a project file.
        public static let distance = Self(projectValue: "distance")
    }

    /// The choices for `surround`.
    public struct Surround: ProjectValueReadable, Hashable {
        /// How the project file writes it.
        public private(set) var projectValue: ProjectValue

        /// From what a project file has.
        public init(projectValue: ProjectValue) { self.projectValue = projectValue }

        /// `"keep"` in a project file.
        public static let keep = Self(projectValue: "keep")

        /// `"remove"` in a project file.
        public static let remove = Self(projectValue: "remove")
    }

    /// The choices for `view`.
    public struct View: ProjectValueReadable, Hashable {
        /// How the project file writes it.
        public private(set) var projectValue: ProjectValue

        /// From what a project file has.
        public init(projectValue: ProjectValue) { self.projectValue = projectValue }

        /// `"result"` in a project file.
        public static let result = Self(projectValue: "result")

        /// `"matte"` in a project file.
        public static let matte = Self(projectValue: "matte")
    }

    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// - Parameters:
    ///   - method: How the screen is told from the subject: difference needs no tuning, distance is GPUImage's key.
    ///     Default: difference.
    ///   - color: The screen's colour. For the distance method, auto is #00ff00. Default: auto.
    ///   - clipBlack: Raise it to clear marks and noise from the screen; too high eats hair. Default: auto.
    ///   - clipWhite: Lower it to make a see-through subject solid; too low hardens the edges. Default: auto.
    ///   - despill: How much of the screen's tint is taken off the subject. Default: 1.
    ///   - shadows: How much of the shadows on the screen is kept, as transparent black. Default: 0.
    ///   - surround: Whether the room goes too: what lies around the screen or reaches into it, as lamps and stands do.
    ///     Default: keep.
    ///   - holdout: A mask, written like a layer's, in which the picture stays opaque and keeps its colour. Default:
    ///     none.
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
        self.init(
            method: method,
            color: color,
            clipBlack: clipBlack,
            clipWhite: clipWhite,
            despill: despill,
            shadows: nil,
            surround: nil,
            holdout: nil,
            choke: choke,
            feather: feather,
            plate: plate,
            threshold: threshold,
            smoothing: smoothing,
            view: view
        )
    }

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "chromaKey" else { return nil }
        self.projectValue = projectValue
    }

    /// How the screen is told from the subject: difference needs no tuning, distance is GPUImage's key.
    public var method: Method? {
        get { projectValue[typed: "method"] }
        set { projectValue[typed: "method"] = newValue }
    }

    /// The screen's colour. For the distance method, auto is #00ff00.
    public var color: Animated<CSSColor>? {
        get { projectValue[typed: "color"] }
        set { projectValue[typed: "color"] = newValue }
    }

    /// Raise it to clear marks and noise from the screen; too high eats hair.
    public var clipBlack: Animated<Double>? {
        get { projectValue[typed: "clipBlack"] }
        set { projectValue[typed: "clipBlack"] = newValue }
    }

    /// Lower it to make a see-through subject solid; too low hardens the edges.
    public var clipWhite: Animated<Double>? {
        get { projectValue[typed: "clipWhite"] }
        set { projectValue[typed: "clipWhite"] = newValue }
    }

    /// How much of the screen's tint is taken off the subject.
    public var despill: Animated<Double>? {
        get { projectValue[typed: "despill"] }
        set { projectValue[typed: "despill"] = newValue }
    }

    /// How much of the shadows on the screen is kept, as transparent black.
    public var shadows: Animated<Double>? {
        get { projectValue[typed: "shadows"] }
        set { projectValue[typed: "shadows"] = newValue }
    }

    /// Whether the room goes too: what lies around the screen or reaches into it, as lamps and stands do.
    public var surround: Surround? {
        get { projectValue[typed: "surround"] }
        set { projectValue[typed: "surround"] = newValue }
    }

    /// A mask, written like a layer's, in which the picture stays opaque and keeps its colour.
    public var holdout: MaskArea? {
        get { projectValue[typed: "holdout"] }
        set { projectValue[typed: "holdout"] = newValue }
    }

    /// Eats this far into the subject's edge; below 0 it grows.
    public var choke: Animated<Distance>? {
        get { projectValue[typed: "choke"] }
        set { projectValue[typed: "choke"] = newValue }
    }

    /// Softens the edge, as a blur of this radius would.
    public var feather: Animated<Distance>? {
        get { projectValue[typed: "feather"] }
        set { projectValue[typed: "feather"] = newValue }
    }

    /// A picture of the empty screen from the same fixed camera, for creases and marks.
    public var plate: String? {
        get { projectValue[typed: "plate"] }
        set { projectValue[typed: "plate"] = newValue }
    }

    /// For the distance method: colours this near the screen's vanish.
    public var threshold: Animated<Double>? {
        get { projectValue[typed: "threshold"] }
        set { projectValue[typed: "threshold"] = newValue }
    }

    /// For the distance method: how much further off a colour is fully solid.
    public var smoothing: Animated<Double>? {
        get { projectValue[typed: "smoothing"] }
        set { projectValue[typed: "smoothing"] = newValue }
    }

    /// Shows the keyed picture, or its alpha as opaque grey.
    public var view: View? {
        get { projectValue[typed: "view"] }
        set { projectValue[typed: "view"] = newValue }
    }
}

/// Gives the picture one of eight photographic looks.
public struct Look: LayerEffect, ProjectValueReadable, Hashable {
    /// The choices for `name`.
    public struct Name: ProjectValueReadable, Hashable {
        /// How the project file writes it.
        public private(set) var projectValue: ProjectValue

        /// From what a project file has.
        public init(projectValue: ProjectValue) { self.projectValue = projectValue }

        /// `"chrome"` in a project file.
        public static let chrome = Self(projectValue: "chrome")

        /// `"fade"` in a project file.
        public static let fade = Self(projectValue: "fade")

        /// `"instant"` in a project file.
        public static let instant = Self(projectValue: "instant")

        /// `"mono"` in a project file.
        public static let mono = Self(projectValue: "mono")

        /// `"noir"` in a project file.
        public static let noir = Self(projectValue: "noir")

        /// `"process"` in a project file.
        public static let process = Self(projectValue: "process")

        /// `"tonal"` in a project file.
        public static let tonal = Self(projectValue: "tonal")

        /// `"transfer"` in a project file.
        public static let transfer = Self(projectValue: "transfer")
    }

    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// - Parameters:
    ///   - name: Colour: chrome (rich), fade (soft, lifted blacks), instant (instant film), process (cool), transfer
    ///     (warm). Black and white: mono (soft), tonal (as it is), noir (hard).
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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "look" else { return nil }
        self.projectValue = projectValue
    }

    /// Colour: chrome (rich), fade (soft, lifted blacks), instant (instant film), process (cool), transfer (warm).
    /// Black and white: mono (soft), tonal (as it is), noir (hard).
    public var name: Name? {
        get { projectValue[typed: "name"] }
        set { projectValue[typed: "name"] = newValue }
    }

    /// From the original at 0 to the full look at 1.
    public var amount: Animated<Double>? {
        get { projectValue[typed: "amount"] }
        set { projectValue[typed: "amount"] = newValue }
    }
}

/// Grades the picture with a .cube file: 1D, 3D or both.
public struct Lut: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "lut" else { return nil }
        self.projectValue = projectValue
    }

    /// The .cube file.
    public var src: String? {
        get { projectValue[typed: "src"] }
        set { projectValue[typed: "src"] = newValue }
    }

    /// From the original at 0 to the full grade at 1.
    public var amount: Animated<Double>? {
        get { projectValue[typed: "amount"] }
        set { projectValue[typed: "amount"] = newValue }
    }
}

/// Changes exposure, tones, brightness, contrast, saturation and white balance.
public struct ColorAdjust: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// - Parameters:
    ///   - brightness: Is added to every channel; 1 turns black into white. Default: 0.
    ///   - contrast: Scales the distance from middle grey. Default: 1.
    ///   - saturation: Scales the distance from the grey of the same luma; 0 is black and white. Default: 1.
    ///   - temperature: From cool blue at -1 to warm amber at 1, at the same brightness. Default: 0.
    ///   - tint: From green at -1 to magenta at 1, at the same brightness. Default: 0.
    ///   - exposure: In stops of light: 1 doubles it. It acts first, and on HDR footage before the tone map. Default:
    ///     0.
    ///   - highlights: Darkens or brightens the light tones. Darkening takes white and HDR's highlights along. Default:
    ///     0.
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
        self.init(
            brightness: brightness,
            contrast: contrast,
            saturation: saturation,
            temperature: temperature,
            tint: nil,
            exposure: nil,
            highlights: nil,
            shadows: nil
        )
    }

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "colorAdjust" else { return nil }
        self.projectValue = projectValue
    }

    /// Is added to every channel; 1 turns black into white.
    public var brightness: Animated<Double>? {
        get { projectValue[typed: "brightness"] }
        set { projectValue[typed: "brightness"] = newValue }
    }

    /// Scales the distance from middle grey.
    public var contrast: Animated<Double>? {
        get { projectValue[typed: "contrast"] }
        set { projectValue[typed: "contrast"] = newValue }
    }

    /// Scales the distance from the grey of the same luma; 0 is black and white.
    public var saturation: Animated<Double>? {
        get { projectValue[typed: "saturation"] }
        set { projectValue[typed: "saturation"] = newValue }
    }

    /// From cool blue at -1 to warm amber at 1, at the same brightness.
    public var temperature: Animated<Double>? {
        get { projectValue[typed: "temperature"] }
        set { projectValue[typed: "temperature"] = newValue }
    }

    /// From green at -1 to magenta at 1, at the same brightness.
    public var tint: Animated<Double>? {
        get { projectValue[typed: "tint"] }
        set { projectValue[typed: "tint"] = newValue }
    }

    /// In stops of light: 1 doubles it. It acts first, and on HDR footage before the tone map.
    public var exposure: Animated<Double>? {
        get { projectValue[typed: "exposure"] }
        set { projectValue[typed: "exposure"] = newValue }
    }

    /// Darkens or brightens the light tones. Darkening takes white and HDR's highlights along.
    public var highlights: Animated<Double>? {
        get { projectValue[typed: "highlights"] }
        set { projectValue[typed: "highlights"] = newValue }
    }

    /// Darkens or brightens the dark tones, and leaves black as it is.
    public var shadows: Animated<Double>? {
        get { projectValue[typed: "shadows"] }
        set { projectValue[typed: "shadows"] = newValue }
    }
}

/// Bends the tones of all channels, or of each, through points.
public struct Curves: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// - Parameters:
    ///   - master: Points [in, out] for all channels, after their own. Black and white stay unless a point moves them.
    ///     Default: [[0, 0], [1, 1]].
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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "curves" else { return nil }
        self.projectValue = projectValue
    }

    /// Points [in, out] for all channels, after their own. Black and white stay unless a point moves them.
    public var master: ProjectValue? {
        get { projectValue[typed: "master"] }
        set { projectValue[typed: "master"] = newValue }
    }

    /// The same for red alone.
    public var red: ProjectValue? {
        get { projectValue[typed: "red"] }
        set { projectValue[typed: "red"] = newValue }
    }

    /// The same for green alone.
    public var green: ProjectValue? {
        get { projectValue[typed: "green"] }
        set { projectValue[typed: "green"] = newValue }
    }

    /// The same for blue alone.
    public var blue: ProjectValue? {
        get { projectValue[typed: "blue"] }
        set { projectValue[typed: "blue"] = newValue }
    }
}

/// Turns the picture into its negative.
public struct Invert: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "invert" else { return nil }
        self.projectValue = projectValue
    }

    /// From the original at 0, through flat grey, to the negative at 1.
    public var amount: Animated<Double>? {
        get { projectValue[typed: "amount"] }
        set { projectValue[typed: "amount"] = newValue }
    }
}

/// A Gaussian blur. It spreads past the edge of a text, a shape or a still with alpha. Video and opaque pictures keep
/// their outline.
public struct Blur: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "blur" else { return nil }
        self.projectValue = projectValue
    }

    /// The Gaussian's standard deviation.
    public var radius: Animated<Distance>? {
        get { projectValue[typed: "radius"] }
        set { projectValue[typed: "radius"] = newValue }
    }
}

/// Surrounds a text, a shape or a sticker with its own light. In footage, the bright parts bloom.
public struct Glow: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "glow" else { return nil }
        self.projectValue = projectValue
    }

    /// How far the light spreads, as for blur.
    public var radius: Animated<Distance>? {
        get { projectValue[typed: "radius"] }
        set { projectValue[typed: "radius"] = newValue }
    }

    /// How strong it is.
    public var amount: Animated<Double>? {
        get { projectValue[typed: "amount"] }
        set { projectValue[typed: "amount"] = newValue }
    }
}

/// Brings out fine detail.
public struct Sharpen: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "sharpen" else { return nil }
        self.projectValue = projectValue
    }

    /// Above 1, edges begin to show halos.
    public var amount: Animated<Double>? {
        get { projectValue[typed: "amount"] }
        set { projectValue[typed: "amount"] = newValue }
    }
}

/// Adds the grain of film. It is new in each frame, and the same in every export.
public struct Grain: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "grain" else { return nil }
        self.projectValue = projectValue
    }

    /// At 1 it is as coarse as film that was pushed far.
    public var amount: Animated<Double>? {
        get { projectValue[typed: "amount"] }
        set { projectValue[typed: "amount"] = newValue }
    }
}

/// Darkens the picture softly towards its corners.
public struct Vignette: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "vignette" else { return nil }
        self.projectValue = projectValue
    }

    /// At 1 the corners are nearly black.
    public var amount: Animated<Double>? {
        get { projectValue[typed: "amount"] }
        set { projectValue[typed: "amount"] = newValue }
    }
}

/// Turns the picture into squares of their mean colour, from the top left.
public struct Pixelate: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "pixelate" else { return nil }
        self.projectValue = projectValue
    }

    /// The side of a square.
    public var size: Animated<Distance>? {
        get { projectValue[typed: "size"] }
        set { projectValue[typed: "size"] = newValue }
    }
}

/// Casts a soft shadow of the picture's shape behind it.
public struct Shadow: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "shadow" else { return nil }
        self.projectValue = projectValue
    }

    /// The shadow's colour where it is fullest.
    public var color: Animated<CSSColor>? {
        get { projectValue[typed: "color"] }
        set { projectValue[typed: "color"] = newValue }
    }

    /// How far it falls to the right and down.
    public var offset: Animated<Coordinates>? {
        get { projectValue[typed: "offset"] }
        set { projectValue[typed: "offset"] = newValue }
    }

    /// How soft it is, as for blur.
    public var radius: Animated<Distance>? {
        get { projectValue[typed: "radius"] }
        set { projectValue[typed: "radius"] = newValue }
    }
}

/// Draws an outline around the picture's shape.
public struct Border: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "border" else { return nil }
        self.projectValue = projectValue
    }

    /// The outline's colour.
    public var color: Animated<CSSColor>? {
        get { projectValue[typed: "color"] }
        set { projectValue[typed: "color"] = newValue }
    }

    /// How far it reaches outside the shape.
    public var width: Animated<Distance>? {
        get { projectValue[typed: "width"] }
        set { projectValue[typed: "width"] = newValue }
    }
}

/// Zooms in on a point. On an adjustment layer, the arrows and blurred regions below stay on what they mark.
public struct Magnify: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// - Parameters:
    ///   - zoom: How many times larger the picture gets. Default: 2.
    ///   - center: The point that stays where it is. Default: [50%, 50%].
    public init(
        zoom: Animated<Double>? = nil,
        center: Animated<Coordinates>? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("magnify"),
            "zoom": zoom,
            "center": center,
        ])
    }

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "magnify" else { return nil }
        self.projectValue = projectValue
    }

    /// How many times larger the picture gets.
    public var zoom: Animated<Double>? {
        get { projectValue[typed: "zoom"] }
        set { projectValue[typed: "zoom"] = newValue }
    }

    /// The point that stays where it is.
    public var center: Animated<Coordinates>? {
        get { projectValue[typed: "center"] }
        set { projectValue[typed: "center"] = newValue }
    }
}

/// Shakes the picture like a hand-held camera, enlarged just so much that no edge shows.
public struct Shake: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "shake" else { return nil }
        self.projectValue = projectValue
    }

    /// The furthest that the picture moves.
    public var amount: Animated<Distance>? {
        get { projectValue[typed: "amount"] }
        set { projectValue[typed: "amount"] = newValue }
    }

    /// Jolts a second.
    public var frequency: Animated<Double>? {
        get { projectValue[typed: "frequency"] }
        set { projectValue[typed: "frequency"] = newValue }
    }
}

/// Twists the picture around a point, most in the middle and not at all at the rim.
public struct Vortex: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "vortex" else { return nil }
        self.projectValue = projectValue
    }

    /// The point that it turns around.
    public var center: Animated<Coordinates>? {
        get { projectValue[typed: "center"] }
        set { projectValue[typed: "center"] = newValue }
    }

    /// Where the twist ends.
    public var radius: Animated<Distance>? {
        get { projectValue[typed: "radius"] }
        set { projectValue[typed: "radius"] = newValue }
    }

    /// The turn at the centre, in degrees clockwise.
    public var angle: Animated<Double>? {
        get { projectValue[typed: "angle"] }
        set { projectValue[typed: "angle"] = newValue }
    }
}

/// Repaints the picture in round dots of flat colour, which stay in place from frame to frame.
public struct Pointillize: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "pointillize" else { return nil }
        self.projectValue = projectValue
    }

    /// The size of a dot.
    public var radius: Animated<Distance>? {
        get { projectValue[typed: "radius"] }
        set { projectValue[typed: "radius"] = newValue }
    }

    /// The point that the pattern is anchored at, and grows from.
    public var center: Animated<Coordinates>? {
        get { projectValue[typed: "center"] }
        set { projectValue[typed: "center"] = newValue }
    }
}

/// Runs your own GLSL, which defines vec4 effect(vec2 uv).
public struct ShaderEffect: LayerEffect, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// - Parameters:
    ///   - src: The .glsl file.
    ///   - uniforms: Values for the shader's own uniforms, by name: a number, a list, true or false, a colour, or a
    ///     picture's file. Default: {}.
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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "shader" else { return nil }
        self.projectValue = projectValue
    }

    /// The .glsl file.
    public var src: String? {
        get { projectValue[typed: "src"] }
        set { projectValue[typed: "src"] = newValue }
    }

    /// Values for the shader's own uniforms, by name: a number, a list, true or false, a colour, or a picture's file.
    public var uniforms: ProjectValue? {
        get { projectValue[typed: "uniforms"] }
        set { projectValue[typed: "uniforms"] = newValue }
    }
}

/// One picture fades into the other.
public struct Dissolve: LayerTransition, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// It has no parameters.
    public init() {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("dissolve"),
        ])
    }

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "dissolve" else { return nil }
        self.projectValue = projectValue
    }
}

/// The first picture fades into a colour, and the second out of it.
public struct Dip: LayerTransition, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "dip" else { return nil }
        self.projectValue = projectValue
    }

    /// The colour in between.
    public var color: CSSColor? {
        get { projectValue[typed: "color"] }
        set { projectValue[typed: "color"] = newValue }
    }
}

/// An edge travels across, with the second picture behind it.
public struct Wipe: LayerTransition, ProjectValueReadable, Hashable {
    /// The choices for `direction`.
    public struct Direction: ProjectValueReadable, Hashable {
        /// How the project file writes it.
        public private(set) var projectValue: ProjectValue

        /// From what a project file has.
        public init(projectValue: ProjectValue) { self.projectValue = projectValue }

        /// `"left"` in a project file.
        public static let left = Self(projectValue: "left")

        /// `"right"` in a project file.
        public static let right = Self(projectValue: "right")

        /// `"up"` in a project file.
        public static let up = Self(projectValue: "up")

        /// `"down"` in a project file.
        public static let down = Self(projectValue: "down")
    }

    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "wipe" else { return nil }
        self.projectValue = projectValue
    }

    /// Which way it travels.
    public var direction: Direction? {
        get { projectValue[typed: "direction"] }
        set { projectValue[typed: "direction"] = newValue }
    }
}

/// The second picture pushes the first one out.
public struct Slide: LayerTransition, ProjectValueReadable, Hashable {
    /// The choices for `direction`.
    public struct Direction: ProjectValueReadable, Hashable {
        /// How the project file writes it.
        public private(set) var projectValue: ProjectValue

        /// From what a project file has.
        public init(projectValue: ProjectValue) { self.projectValue = projectValue }

        /// `"left"` in a project file.
        public static let left = Self(projectValue: "left")

        /// `"right"` in a project file.
        public static let right = Self(projectValue: "right")

        /// `"up"` in a project file.
        public static let up = Self(projectValue: "up")

        /// `"down"` in a project file.
        public static let down = Self(projectValue: "down")
    }

    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "slide" else { return nil }
        self.projectValue = projectValue
    }

    /// Which way it travels.
    public var direction: Direction? {
        get { projectValue[typed: "direction"] }
        set { projectValue[typed: "direction"] = newValue }
    }
}

/// The second picture moves in and covers the first, which stands still.
public struct Push: LayerTransition, ProjectValueReadable, Hashable {
    /// The choices for `direction`.
    public struct Direction: ProjectValueReadable, Hashable {
        /// How the project file writes it.
        public private(set) var projectValue: ProjectValue

        /// From what a project file has.
        public init(projectValue: ProjectValue) { self.projectValue = projectValue }

        /// `"left"` in a project file.
        public static let left = Self(projectValue: "left")

        /// `"right"` in a project file.
        public static let right = Self(projectValue: "right")

        /// `"up"` in a project file.
        public static let up = Self(projectValue: "up")

        /// `"down"` in a project file.
        public static let down = Self(projectValue: "down")
    }

    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "push" else { return nil }
        self.projectValue = projectValue
    }

    /// Which way it travels.
    public var direction: Direction? {
        get { projectValue[typed: "direction"] }
        set { projectValue[typed: "direction"] = newValue }
    }
}

/// A circle with the second picture in it opens from the middle.
public struct Iris: LayerTransition, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// It has no parameters.
    public init() {
        projectValue = ProjectValue(keys: [
            "type": ProjectValue("iris"),
        ])
    }

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "iris" else { return nil }
        self.projectValue = projectValue
    }
}

/// The first picture rushes towards the viewer, and the second falls back into place.
public struct Zoom: LayerTransition, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "zoom" else { return nil }
        self.projectValue = projectValue
    }

    /// How large a picture is when it is gone.
    public var scale: Double? {
        get { projectValue[typed: "scale"] }
        set { projectValue[typed: "scale"] = newValue }
    }
}

/// The first picture goes out of focus, and comes back into focus as the second.
public struct BlurTransition: LayerTransition, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "blur" else { return nil }
        self.projectValue = projectValue
    }

    /// The blur in the middle, as for the effect.
    public var radius: Distance? {
        get { projectValue[typed: "radius"] }
        set { projectValue[typed: "radius"] = newValue }
    }
}

/// Runs a GLSL file in the gl-transitions convention.
public struct ShaderTransition: LayerTransition, ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// - Parameters:
    ///   - src: The .glsl file.
    ///   - uniforms: Values for the shader's own uniforms, by name: a number, a list, true or false, a colour, or a
    ///     picture's file. Default: {}.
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

    /// From what a project file has. Nil for another type.
    public init?(projectValue: ProjectValue) {
        guard projectValue["type"] == "shader" else { return nil }
        self.projectValue = projectValue
    }

    /// The .glsl file.
    public var src: String? {
        get { projectValue[typed: "src"] }
        set { projectValue[typed: "src"] = newValue }
    }

    /// Values for the shader's own uniforms, by name: a number, a list, true or false, a colour, or a picture's file.
    public var uniforms: ProjectValue? {
        get { projectValue[typed: "uniforms"] }
        set { projectValue[typed: "uniforms"] = newValue }
    }
}
