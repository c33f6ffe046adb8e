/// A layer that takes effects.
public protocol EffectLayer: ProjectLayer {}

extension EffectLayer {
    /// Its effects in order, as the project file writes them: `layer.effects[0] = Blur(radius: 2).projectValue`.
    public var effects: [ProjectValue] {
        get { keys["effects"]?.elements ?? [] }
        set { keys["effects"] = newValue.isEmpty ? nil : ProjectValue(elements: newValue) }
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

    /// From 0 to 1.
    public func opacity(_ opacity: Animated<Double>) -> Self { with(["opacity": opacity]) }
    /// The same, without change.
    @_disfavoredOverload
    public func opacity(_ opacity: Double) -> Self { with(["opacity": opacity]) }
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

    /// Mirrors it in place.
    public func flip(_ axis: FlipAxis) -> Self { with(["flip": axis]) }
    /// Enlarges the content inside the picture, which keeps its size.
    public func zoom(_ factor: Animated<Double>) -> Self { with(["zoom": factor]) }
    /// The same, without change.
    @_disfavoredOverload
    public func zoom(_ factor: Double) -> Self { with(["zoom": factor]) }
    /// The point of the content, `[0, 0]` to `[1, 1]`, that zooming and covering keep in the middle.
    public func focus(_ point: Animated<Coordinates>) -> Self { with(["focus": point]) }
    /// Rounds its corners.
    public func cornerRadius(_ radius: Animated<Distance>) -> Self { with(["cornerRadius": radius]) }
    /// The pivot, and the point that sits at a point position: `[0, 0]` to `[1, 1]`.
    public func anchor(_ point: Coordinates) -> Self { with(["anchor": point]) }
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
    /// Moves it from its position. Percentages are of its own size.
    public func offset(_ offset: Animated<Coordinates>) -> Self { with(["offset": offset]) }
    /// By one factor.
    public func scale(_ factor: Animated<Double>) -> Self { with(["scale": factor]) }
    /// The same, without change.
    @_disfavoredOverload
    public func scale(_ factor: Double) -> Self { with(["scale": factor]) }
    /// By one factor across and another down.
    public func scale(axes factors: Animated<Coordinates>) -> Self { with(["scale": factors]) }
    /// In degrees, clockwise.
    public func rotation(_ degrees: Animated<Double>) -> Self { with(["rotation": degrees]) }
    /// The same, without change.
    @_disfavoredOverload
    public func rotation(_ degrees: Double) -> Self { with(["rotation": degrees]) }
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
    /// How its colour meets what is below it.
    public func blendMode(_ mode: Blending) -> Self { with(["blendMode": mode]) }
}

/// A picture that is fitted into a box, which is the canvas unless it is given a size.
public protocol FittedLayer: PictureLayer {}

extension FittedLayer {
    /// Its box. A side that is left out follows from the other and the picture's shape.
    public func size(width: Distance? = nil, height: Distance? = nil) -> Self {
        with(["size": (width ?? height).map { _ in ProjectValue(list: [width ?? "auto", height ?? "auto"]) }])
    }

    /// A box that changes, and may touch 0.
    public func size(_ box: Animated<Coordinates>) -> Self { with(["size": box]) }

    /// Fills what it leaves empty of its box with a blurred copy of it. On a group it acts on each layer inside.
    public func blurredBackdrop(_ isOn: Bool = true) -> Self {
        with(["backdrop": ProjectValue(isOn ? "blur" : "none")])
    }

    /// How it is fitted into its box.
    public func fit(_ mode: FitMode) -> Self { with(["fit": mode]) }
}

extension Bool {
    var ifSet: ProjectValue? { self ? true : nil }
}
