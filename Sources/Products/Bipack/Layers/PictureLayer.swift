/// A layer that takes effects.
public protocol EffectLayer: ProjectLayer {}

extension EffectLayer {
    /// Its effects in order, as the project file writes them: `layer.effects[0] = Blur(radius: 2).projectValue`.
    public var effects: [ProjectValue] {
        get { keys["effects"]?.elements ?? [] }
        set { keys["effects"] = newValue.isEmpty ? nil : ProjectValue(elements: newValue) }
    }

    /// Its effects of one type, in order: `layer.effects(of: Blur.self).first?.radius`.
    public func effects<Effect: LayerEffect & ProjectValueReadable>(of type: Effect.Type) -> [Effect] {
        effects.compactMap(Effect.init)
    }

    /// Adds an effect after those that it has. The times count from the layer's start.
    public func effect(_ effect: some LayerEffect, start: MediaTime? = nil, duration: MediaTime? = nil) -> Self {
        let added = effect.projectValue.with(["start": start, "duration": duration])
        return with(["effects": ProjectValue(elements: effects + [added])])
    }

    /// Shows it only where another layer of the same parent is opaque, or bright. That layer is not drawn itself.
    public func matte(layer id: String, channel: MatteChannel? = nil, invert: Bool = false) -> Self {
        with(["matte": ProjectValue(keys: ["layer": ProjectValue(id), "channel": channel, "invert": invert.ifSet])])
    }
}

/// A layer with a picture of its own. The order of its modifiers does not matter, except among effects.
public protocol PictureLayer: EffectLayer {}

extension PictureLayer {
    /// A video or picture that is stretched over the source and read at the same time, in which white is opaque.
    /// `premultiplied` says that the source was rendered over black.
    public func matte(_ file: String, channel: MatteChannel? = nil, invert: Bool = false, premultiplied: Bool = false)
        -> Self
    {
        let matte = ProjectValue(keys: [
            "src": ProjectValue(file), "channel": channel, "invert": invert.ifSet, "premultiplied": premultiplied.ifSet,
        ])
        return with(["matte": matte])
    }

    /// Keeps the inside of a polygon, in the source's pixels or percent.
    public func mask(points: [Coordinates], feather: Distance? = nil, invert: Bool = false) -> Self {
        with([
            "mask": ProjectValue(keys: [
                "points": ProjectValue(list: points), "feather": feather, "invert": invert.ifSet,
            ])
        ])
    }

    /// Keeps the inside of an ellipse, in the source's pixels or percent.
    public func mask(center: Coordinates? = nil, radius: Coordinates, feather: Distance? = nil, invert: Bool = false)
        -> Self
    {
        with([
            "mask": ProjectValue(keys: ["center": center, "radius": radius, "feather": feather, "invert": invert.ifSet])
        ])
    }

    /// A polygon whose points or feather change.
    @_disfavoredOverload
    public func mask(points: [Animated<Coordinates>], feather: Animated<Distance>? = nil, invert: Bool = false) -> Self
    {
        with(["mask": MaskArea(points: points, feather: feather, invert: invert)])
    }

    /// An ellipse that changes.
    @_disfavoredOverload
    public func mask(
        center: Animated<Coordinates>? = nil, radius: Animated<Coordinates>, feather: Animated<Distance>? = nil,
        invert: Bool = false
    ) -> Self {
        with(["mask": MaskArea(center: center, radius: radius, feather: feather, invert: invert)])
    }

    /// Keeps the inside of SVG path data, in the source's pixels.
    public func mask(path: String, feather: Animated<Distance>? = nil, invert: Bool = false) -> Self {
        with(["mask": MaskArea(path: path, feather: feather, invert: invert)])
    }

    /// Cuts these amounts off the source.
    public func crop(left: Distance? = nil, top: Distance? = nil, right: Distance? = nil, bottom: Distance? = nil)
        -> Self
    {
        with(["crop": ProjectValue(keys: ["left": left, "top": top, "right": right, "bottom": bottom])])
    }

    /// The same with amounts that change.
    @_disfavoredOverload
    public func crop(
        left: Animated<Distance>? = nil, top: Animated<Distance>? = nil, right: Animated<Distance>? = nil,
        bottom: Animated<Distance>? = nil
    ) -> Self {
        with(["crop": ProjectValue(keys: ["left": left, "top": top, "right": right, "bottom": bottom])])
    }

    /// Puts its anchor at a point of the canvas.
    public func position(_ point: Animated<Coordinates>) -> Self { with(["position": point]) }
    /// Puts it against the canvas's edges.
    public func position(_ place: NamedPosition, margin: Distance? = nil) -> Self {
        with(["position": place, "margin": margin])
    }
    /// Puts it against the canvas's edges, with one margin across and another down.
    public func position(_ place: NamedPosition, margin: Coordinates) -> Self {
        with(["position": place, "margin": margin])
    }
    /// By one factor.
    public func scale(_ factor: Animated<Double>) -> Self { with(["scale": factor]) }
    /// The same, without change.
    @_disfavoredOverload
    public func scale(_ factor: Double) -> Self { with(["scale": factor]) }
    /// By one factor across and another down.
    public func scale(axes factors: Animated<Coordinates>) -> Self { with(["scale": factors]) }
    /// Maps it onto four points of the canvas in perspective, in place of its position, scale and rotation.
    public func corners(
        topLeft: Animated<Coordinates>, topRight: Animated<Coordinates>, bottomRight: Animated<Coordinates>,
        bottomLeft: Animated<Coordinates>
    ) -> Self {
        with([
            "corners": ProjectValue(keys: [
                "topLeft": topLeft, "topRight": topRight, "bottomRight": bottomRight, "bottomLeft": bottomLeft,
            ])
        ])
    }
    /// Blurs the movement of its placement. The shutter's angle is from 0 to 360.
    public func motionBlur(_ shutterAngle: Double = 180) -> Self { with(["motionBlur": shutterAngle]) }
    /// What lies below it, blurred, lights it just inside its edge. The amount is from 0 to 1.
    public func lightWrap(amount: Animated<Double>? = nil, radius: Animated<Distance>? = nil) -> Self {
        with(["lightWrap": ProjectValue(keys: ["amount": amount, "radius": radius])])
    }
}

/// A picture that is fitted into a box, which is the canvas unless it is given a size.
public protocol FittedLayer: PictureLayer {}

extension FittedLayer {
    /// Its box. A side that is left out follows from the other and the picture's shape.
    public func size(width: Distance? = nil, height: Distance? = nil) -> Self {
        with(["size": (width ?? height).map { _ in ProjectValue(list: [width ?? "auto", height ?? "auto"]) }])
    }

    /// Fills what it leaves empty of its box with a blurred copy of it. On a group it acts on each layer inside.
    public func blurredBackdrop(_ isOn: Bool = true) -> Self {
        with(["backdrop": ProjectValue(isOn ? "blur" : "none")])
    }
}

extension Bool {
    var ifSet: ProjectValue? { self ? true : nil }
}
