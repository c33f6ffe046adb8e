/// A video file, with its sound.
public struct Video: FittedLayer, ClipLayer, Hashable {
    /// The layer as the project file writes it.
    public var keys: ProjectValue

    /// A file's name is plain, and is relative to the project's folder.
    public init(_ file: String) { keys = ["type": "video", "src": ProjectValue(file)] }

    /// A run of pictures such as `shots/%04d.png`, from the lowest number that there is.
    public init(numbered pattern: String, fps: Double) {
        keys = ["type": "video", "src": ProjectValue(pattern), "numbered": ["fps": ProjectValue(fps)]]
    }
}

/// A still or animated picture: the project file's `image` layer.
public struct Sticker: FittedLayer, Hashable {
    /// The layer as the project file writes it.
    public var keys: ProjectValue

    /// An animation that does not loop holds its last frame.
    public init(_ file: String, loops: Bool = true) {
        keys = ["type": "image", "src": ProjectValue(file)]
        keys["loop"] = loops ? nil : false
    }
}

/// The sound of any file.
public struct Audio: ClipLayer, Hashable {
    /// The layer as the project file writes it.
    public var keys: ProjectValue

    /// A file's name is plain, and is relative to the project's folder.
    public init(_ file: String) { keys = ["type": "audio", "src": ProjectValue(file)] }
}

/// A box of one colour: the project file's `color` layer.
public struct Solid: FittedLayer, Hashable {
    /// The layer as the project file writes it.
    public var keys: ProjectValue

    /// It fills the canvas unless it is given a size.
    public init(_ color: Animated<CSSColor>) { keys = ["type": "color", "color": color.projectValue] }
    /// The same with a gradient.
    @_disfavoredOverload
    public init(_ paint: LayerPaint) { keys = ["type": "color", "color": paint.projectValue] }
}

/// Words in any script: the project file's `text` layer.
public struct Title: TextLayer, Hashable {
    /// The layer as the project file writes it.
    public var keys: ProjectValue

    /// The text is plain, and never markup.
    public init(_ text: String) { keys = ["type": "text", "text": ProjectValue(text)] }
    /// One paragraph of several styles.
    public init(spans: [TitleSpan]) { keys = ["type": "text", "text": ProjectValue(list: spans)] }
}

/// Effects on all that lies below it in its parent.
public struct Adjustment: EffectLayer, Hashable {
    /// The layer as the project file writes it.
    public var keys: ProjectValue = ["type": "adjustment"]

    /// It does nothing until it is given an effect.
    public init() {}
}

/// A layer of other layers, which are drawn on a transparent canvas of their own.
public protocol ContainerLayer: FittedLayer, SoundLayer {}

extension ContainerLayer {
    /// Those inside it, from the bottom up.
    public var layers: [AnyLayer] {
        get { keys.layers }
        set { keys.layers = newValue }
    }

    /// Ends it with the layer of this id.
    public func duration(of id: String) -> Self {
        with(["duration": ["of": ProjectValue(id)] as ProjectValue, "end": nil])
    }
}

/// Layers that lie over one another.
public struct LayerGroup: ContainerLayer, Hashable {
    /// The layer as the project file writes it.
    public var keys: ProjectValue = ["type": "group"]

    /// From the bottom up.
    public init(@LayerBuilder layers: () throws -> [AnyLayer]) rethrows { keys.layers = try layers() }

    /// Stands its layers one after another, and makes its picture just large enough for them.
    public func layout(
        _ direction: LayoutDirection = .column, gap: Distance? = nil, align: LayoutAlignment? = nil,
        padding: Coordinates? = nil
    ) -> LayerGroup {
        with(["layout": ProjectValue(keys: ["direction": direction, "gap": gap, "align": align, "padding": padding])])
    }
}

/// Layers that play one after another.
public struct LayerSequence: ContainerLayer, Hashable {
    /// The layer as the project file writes it.
    public var keys: ProjectValue = ["type": "sequence"]

    /// From first to last. Each needs an end.
    public init(@LayerBuilder layers: () throws -> [AnyLayer]) rethrows { keys.layers = try layers() }
}

/// A layer of any type, as a project hands it back. A modifier that its type lacks is an error when it is checked.
public struct AnyLayer: ContainerLayer, ClipLayer, TextLayer, Hashable {
    /// The layer as the project file writes it.
    public var keys: ProjectValue

    /// The same layer, with its type forgotten.
    public init(_ layer: some ProjectLayer) { keys = layer.keys }
    /// From keys as the project file writes them.
    public init(keys: ProjectValue) { self.keys = keys }

    /// Of a text or of a group. A text's is a plain colour.
    public var background: LayerPaint? {
        get { keys[typed: "background"] }
        set { keys[typed: "background"] = newValue }
    }

    /// The same layer as its own type, with the keys that only that has: `layer.as(Title.self)?.text`. Nil for another.
    public func `as`<Layer: ProjectLayer>(_ wanted: Layer.Type) -> Layer? {
        let blanks: [any ProjectLayer] = [
            Video(""), Sticker(""), Audio(""), Solid("black"), VectorShape.rectangle, Title(""), Subtitles(""),
            Adjustment(),
            LayerGroup {}, LayerSequence {}, CustomOverlay(""),
        ]
        var layer = blanks.first { $0.type == type } as? Layer
        layer?.keys = keys
        return layer
    }
}

extension AnyLayer: ProjectValueReadable {
    /// Its keys.
    public var projectValue: ProjectValue { keys }
    /// From keys as the project file writes them.
    public init(projectValue: ProjectValue) { keys = projectValue }
}
