// Made by `make docs` from the key tables in Sources/Model/BipackProject/Format.
// swift-format-ignore-file

extension Project {
    /// Of the canvas in pixels, which is otherwise that of the first video or picture.
    public var width: Int? {
        get { keys[typed: "width"] }
        set { keys[typed: "width"] = newValue }
    }

    /// Of the canvas in pixels, which is otherwise that of the first video or picture.
    public func width(_ value: Int) -> Self { with(["width": value]) }

    /// Of the canvas in pixels. It goes with the width.
    public var height: Int? {
        get { keys[typed: "height"] }
        set { keys[typed: "height"] = newValue }
    }

    /// Of the canvas in pixels. It goes with the width.
    public func height(_ value: Int) -> Self { with(["height": value]) }

    /// Frames a second, which are otherwise those of the first video.
    public var fps: Double? {
        get { keys[typed: "fps"] }
        set { keys[typed: "fps"] = newValue }
    }

    /// Frames a second, which are otherwise those of the first video.
    public func fps(_ value: Double) -> Self { with(["fps": value]) }

    /// Its length, which is otherwise the latest end among its layers.
    public var duration: MediaTime? {
        get { keys[typed: "duration"] }
        set { keys[typed: "duration"] = newValue }
    }

    /// The colour under everything. It may be transparent.
    public var background: CSSColor? {
        get { keys[typed: "background"] }
        set { keys[typed: "background"] = newValue }
    }

    /// The colour under everything. It may be transparent.
    public func background(_ value: CSSColor) -> Self { with(["background": value]) }

    /// The colour space that it is drawn and exported in.
    public var colorSpace: WorkingSpace? {
        get { keys[typed: "colorSpace"] }
        set { keys[typed: "colorSpace"] = newValue }
    }

    /// The colour space that it is drawn and exported in.
    public func colorSpace(_ value: WorkingSpace) -> Self { with(["colorSpace": value]) }

    /// The shutter's angle, from 0 to 360, for the layers that give none.
    public var motionBlur: Double? {
        get { keys[typed: "motionBlur"] }
        set { keys[typed: "motionBlur"] = newValue }
    }

    /// What its files say of themselves.
    public var metadata: ProjectMetadata? {
        get { keys[typed: "metadata"] }
        set { keys[typed: "metadata"] = newValue }
    }

    /// What its files say of themselves.
    @_disfavoredOverload
    public func metadata(_ value: ProjectMetadata) -> Self { with(["metadata": value]) }

    /// Each lasts until the next.
    public var chapters: [ProjectChapter]? {
        get { keys[typed: "chapters"] }
        set { keys[typed: "chapters"] = newValue }
    }

    /// Each lasts until the next.
    public func chapters(_ value: [ProjectChapter]) -> Self { with(["chapters": value]) }
}

extension ProjectLayer {
    /// Its name, which is unique in the project.
    public var id: String? {
        get { keys[typed: "id"] }
        set { keys[typed: "id"] = newValue }
    }

    /// Its name, which is unique in the project.
    public func id(_ value: String) -> Self { with(["id": value]) }

    /// False leaves it out, as if it were not in the project.
    public var enabled: Bool? {
        get { keys[typed: "enabled"] }
        set { keys[typed: "enabled"] = newValue }
    }

    /// False leaves it out, as if it were not in the project.
    public func enabled(_ value: Bool = true) -> Self { with(["enabled": value]) }

    /// From its parent's start or, in a sequence, from the end of the layer before.
    public var start: MediaTime? {
        get { keys[typed: "start"] }
        set { keys[typed: "start"] = newValue }
    }

    /// From its parent's start or, in a sequence, from the end of the layer before.
    public func start(_ value: MediaTime) -> Self { with(["start": value]) }

    /// How long it lasts, in place of an end.
    public var duration: MediaTime? {
        get { keys[typed: "duration"] }
        set { keys[typed: "duration"] = newValue }
    }

    /// When it ends, in place of a duration.
    public var end: MediaTime? {
        get { keys[typed: "end"] }
        set { keys[typed: "end"] = newValue }
    }

    /// Makes it a part of a longer layer, whose clock its keyframes, effects and layers keep.
    public var part: PartSettings? {
        get { keys[typed: "part"] }
        set { keys[typed: "part"] = newValue }
    }

    /// Makes it a part of a longer layer, whose clock its keyframes, effects and layers keep.
    @_disfavoredOverload
    public func part(_ value: PartSettings) -> Self { with(["part": value]) }

    /// Fades its picture and sound in.
    public var fadeIn: FadeSettings? {
        get { keys[typed: "fadeIn"] }
        set { keys[typed: "fadeIn"] = newValue }
    }

    /// Fades its picture and sound in.
    @_disfavoredOverload
    public func fadeIn(_ value: FadeSettings) -> Self { with(["fadeIn": value]) }

    /// Fades its picture and sound in.
    public func fadeIn(_ value: MediaTime) -> Self { with(["fadeIn": value]) }

    /// Fades its picture and sound out.
    public var fadeOut: FadeSettings? {
        get { keys[typed: "fadeOut"] }
        set { keys[typed: "fadeOut"] = newValue }
    }

    /// Fades its picture and sound out.
    @_disfavoredOverload
    public func fadeOut(_ value: FadeSettings) -> Self { with(["fadeOut": value]) }

    /// Fades its picture and sound out.
    public func fadeOut(_ value: MediaTime) -> Self { with(["fadeOut": value]) }

    /// In a sequence: how it takes over from the layer before.
    public var transition: AnyTransition? {
        get { keys[typed: "transition"] }
        set { keys[typed: "transition"] = newValue }
    }
}

extension EffectLayer {
    /// A file or a layer that says where it shows.
    public var matte: MatteSettings? {
        get { keys[typed: "matte"] }
        set { keys[typed: "matte"] = newValue }
    }

    /// A file or a layer that says where it shows.
    @_disfavoredOverload
    public func matte(_ value: MatteSettings) -> Self { with(["matte": value]) }

    /// Its effects, in the order in which they act.
    public func effects(_ value: [ProjectValue]) -> Self { with(["effects": value]) }

    /// From 0 to 1.
    public var opacity: Animated<Double>? {
        get { keys[typed: "opacity"] }
        set { keys[typed: "opacity"] = newValue }
    }

    /// From 0 to 1.
    public func opacity(_ value: Animated<Double>) -> Self { with(["opacity": value]) }

    /// From 0 to 1.
    @_disfavoredOverload
    public func opacity(_ value: Double) -> Self { with(["opacity": value]) }
}

extension PictureLayer {
    /// Keeps the inside of an outline, in the source's pixels or percent.
    public var mask: MaskArea? {
        get { keys[typed: "mask"] }
        set { keys[typed: "mask"] = newValue }
    }

    /// Keeps the inside of an outline, in the source's pixels or percent.
    @_disfavoredOverload
    public func mask(_ value: MaskArea) -> Self { with(["mask": value]) }

    /// The amounts that are cut off the source.
    public var crop: CropSettings? {
        get { keys[typed: "crop"] }
        set { keys[typed: "crop"] = newValue }
    }

    /// The amounts that are cut off the source.
    @_disfavoredOverload
    public func crop(_ value: CropSettings) -> Self { with(["crop": value]) }

    /// Mirrors it in place.
    public var flip: FlipAxis? {
        get { keys[typed: "flip"] }
        set { keys[typed: "flip"] = newValue }
    }

    /// Mirrors it in place.
    public func flip(_ value: FlipAxis) -> Self { with(["flip": value]) }

    /// Enlarges the content inside the picture, which keeps its size.
    public var zoom: Animated<Double>? {
        get { keys[typed: "zoom"] }
        set { keys[typed: "zoom"] = newValue }
    }

    /// Enlarges the content inside the picture, which keeps its size.
    public func zoom(_ value: Animated<Double>) -> Self { with(["zoom": value]) }

    /// Enlarges the content inside the picture, which keeps its size.
    @_disfavoredOverload
    public func zoom(_ value: Double) -> Self { with(["zoom": value]) }

    /// The point of the content, [0, 0] to [1, 1], that zooming and covering keep in the middle.
    public var focus: Animated<Coordinates>? {
        get { keys[typed: "focus"] }
        set { keys[typed: "focus"] = newValue }
    }

    /// The point of the content, [0, 0] to [1, 1], that zooming and covering keep in the middle.
    public func focus(_ value: Animated<Coordinates>) -> Self { with(["focus": value]) }

    /// Rounds its corners.
    public var cornerRadius: Animated<Distance>? {
        get { keys[typed: "cornerRadius"] }
        set { keys[typed: "cornerRadius"] = newValue }
    }

    /// Rounds its corners.
    public func cornerRadius(_ value: Animated<Distance>) -> Self { with(["cornerRadius": value]) }

    /// The pivot, and the point that sits at a point position: [0, 0] to [1, 1].
    public var anchor: Coordinates? {
        get { keys[typed: "anchor"] }
        set { keys[typed: "anchor"] = newValue }
    }

    /// The pivot, and the point that sits at a point position: [0, 0] to [1, 1].
    public func anchor(_ value: Coordinates) -> Self { with(["anchor": value]) }

    /// One factor, or one across and another down.
    public var scale: Animated<Coordinates>? {
        get { keys[typed: "scale"] }
        set { keys[typed: "scale"] = newValue }
    }

    /// One factor, or one across and another down.
    public func scale(_ value: Animated<Coordinates>) -> Self { with(["scale": value]) }

    /// In degrees, clockwise.
    public var rotation: Animated<Double>? {
        get { keys[typed: "rotation"] }
        set { keys[typed: "rotation"] = newValue }
    }

    /// In degrees, clockwise.
    public func rotation(_ value: Animated<Double>) -> Self { with(["rotation": value]) }

    /// In degrees, clockwise.
    @_disfavoredOverload
    public func rotation(_ value: Double) -> Self { with(["rotation": value]) }

    /// A point of the canvas for its anchor, or a place against the canvas's edges.
    public var position: LayerPosition? {
        get { keys[typed: "position"] }
        set { keys[typed: "position"] = newValue }
    }

    /// A point of the canvas for its anchor, or a place against the canvas's edges.
    public func position(_ value: LayerPosition) -> Self { with(["position": value]) }

    /// Its distance from the edges of a named position.
    public var margin: Coordinates? {
        get { keys[typed: "margin"] }
        set { keys[typed: "margin"] = newValue }
    }

    /// Its distance from the edges of a named position.
    public func margin(_ value: Coordinates) -> Self { with(["margin": value]) }

    /// Moves it from its position. Percentages are of its own size.
    public var offset: Animated<Coordinates>? {
        get { keys[typed: "offset"] }
        set { keys[typed: "offset"] = newValue }
    }

    /// Moves it from its position. Percentages are of its own size.
    public func offset(_ value: Animated<Coordinates>) -> Self { with(["offset": value]) }

    /// Maps it onto four points of the canvas, in place of its position, scale and rotation.
    public var corners: CornersSettings? {
        get { keys[typed: "corners"] }
        set { keys[typed: "corners"] = newValue }
    }

    /// Maps it onto four points of the canvas, in place of its position, scale and rotation.
    @_disfavoredOverload
    public func corners(_ value: CornersSettings) -> Self { with(["corners": value]) }

    /// The shutter's angle, from 0 to 360, with which its movement is blurred.
    public var motionBlur: Double? {
        get { keys[typed: "motionBlur"] }
        set { keys[typed: "motionBlur"] = newValue }
    }

    /// What lies below it, blurred, lights it just inside its edge.
    public var lightWrap: LightWrapSettings? {
        get { keys[typed: "lightWrap"] }
        set { keys[typed: "lightWrap"] = newValue }
    }

    /// What lies below it, blurred, lights it just inside its edge.
    @_disfavoredOverload
    public func lightWrap(_ value: LightWrapSettings) -> Self { with(["lightWrap": value]) }

    /// How its colour meets what is below it.
    public var blendMode: Blending? {
        get { keys[typed: "blendMode"] }
        set { keys[typed: "blendMode"] = newValue }
    }

    /// How its colour meets what is below it.
    public func blendMode(_ value: Blending) -> Self { with(["blendMode": value]) }
}

extension FittedLayer {
    /// The box that it is fitted into. One side may be auto.
    public var size: Animated<Coordinates>? {
        get { keys[typed: "size"] }
        set { keys[typed: "size"] = newValue }
    }

    /// The box that it is fitted into. One side may be auto.
    public func size(_ value: Animated<Coordinates>) -> Self { with(["size": value]) }

    /// How it is fitted into its box.
    public var fit: FitMode? {
        get { keys[typed: "fit"] }
        set { keys[typed: "fit"] = newValue }
    }

    /// How it is fitted into its box.
    public func fit(_ value: FitMode) -> Self { with(["fit": value]) }

    /// What fills the rest of its box. On a group it acts on each layer inside.
    public var backdrop: BackdropChoice? {
        get { keys[typed: "backdrop"] }
        set { keys[typed: "backdrop"] = newValue }
    }

    /// What fills the rest of its box. On a group it acts on each layer inside.
    public func backdrop(_ value: BackdropChoice) -> Self { with(["backdrop": value]) }
}

extension SoundLayer {
    /// A linear gain. On a group it scales all that is inside.
    public var volume: Animated<Double>? {
        get { keys[typed: "volume"] }
        set { keys[typed: "volume"] = newValue }
    }

    /// A linear gain. On a group it scales all that is inside.
    public func volume(_ value: Animated<Double>) -> Self { with(["volume": value]) }

    /// A linear gain. On a group it scales all that is inside.
    @_disfavoredOverload
    public func volume(_ value: Double) -> Self { with(["volume": value]) }

    /// From −1, which silences the right channel, to 1, which silences the left.
    public var pan: Animated<Double>? {
        get { keys[typed: "pan"] }
        set { keys[typed: "pan"] = newValue }
    }

    /// From −1, which silences the right channel, to 1, which silences the left.
    public func pan(_ value: Animated<Double>) -> Self { with(["pan": value]) }

    /// From −1, which silences the right channel, to 1, which silences the left.
    @_disfavoredOverload
    public func pan(_ value: Double) -> Self { with(["pan": value]) }

    /// Lowers it while other layers are heard.
    public var duck: DuckSettings? {
        get { keys[typed: "duck"] }
        set { keys[typed: "duck"] = newValue }
    }

    /// Lowers it while other layers are heard.
    @_disfavoredOverload
    public func duck(_ value: DuckSettings) -> Self { with(["duck": value]) }

    /// Lowers it while other layers are heard.
    public func duck(_ value: Double) -> Self { with(["duck": value]) }

    /// Its sound effects, in order. On a group they act on the sum of all that is inside.
    public var audioEffects: [AudioEffect]? {
        get { keys[typed: "audioEffects"] }
        set { keys[typed: "audioEffects"] = newValue }
    }

    /// Its sound effects, in order. On a group they act on the sum of all that is inside.
    public func audioEffects(_ value: [AudioEffect]) -> Self { with(["audioEffects": value]) }
}

extension ClipLayer {
    /// The file's plain name, relative to the project's folder.
    public var src: String? {
        get { keys[typed: "src"] }
        set { keys[typed: "src"] = newValue }
    }

    /// The file's plain name, relative to the project's folder.
    public func src(_ value: String) -> Self { with(["src": value]) }

    /// Where its stretch of the file starts.
    public var sourceStart: MediaTime? {
        get { keys[typed: "sourceStart"] }
        set { keys[typed: "sourceStart"] = newValue }
    }

    /// Where its stretch of the file starts.
    public func sourceStart(_ value: MediaTime) -> Self { with(["sourceStart": value]) }

    /// Where its stretch of the file ends.
    public var sourceEnd: MediaTime? {
        get { keys[typed: "sourceEnd"] }
        set { keys[typed: "sourceEnd"] = newValue }
    }

    /// Where its stretch of the file ends.
    public func sourceEnd(_ value: MediaTime) -> Self { with(["sourceEnd": value]) }

    /// How much of its stretch counts as played when it starts, as for the rest of a loop.
    public var sourceOffset: MediaTime? {
        get { keys[typed: "sourceOffset"] }
        set { keys[typed: "sourceOffset"] = newValue }
    }

    /// How much of its stretch counts as played when it starts, as for the rest of a loop.
    public func sourceOffset(_ value: MediaTime) -> Self { with(["sourceOffset": value]) }

    /// A factor on its pace, which keeps the pitch. 0 is a freeze.
    public var speed: Animated<Double>? {
        get { keys[typed: "speed"] }
        set { keys[typed: "speed"] = newValue }
    }

    /// A factor on its pace, which keeps the pitch. 0 is a freeze.
    public func speed(_ value: Animated<Double>) -> Self { with(["speed": value]) }

    /// A factor on its pace, which keeps the pitch. 0 is a freeze.
    @_disfavoredOverload
    public func speed(_ value: Double) -> Self { with(["speed": value]) }

    /// Whether it plays its stretch from the last frame to the first.
    public var reverse: Bool? {
        get { keys[typed: "reverse"] }
        set { keys[typed: "reverse"] = newValue }
    }

    /// Whether it plays its stretch from the last frame to the first.
    public func reverse(_ value: Bool = true) -> Self { with(["reverse": value]) }

    /// Whether its stretch of the file repeats until the layer ends.
    public var loop: Bool? {
        get { keys[typed: "loop"] }
        set { keys[typed: "loop"] = newValue }
    }

    /// Whether its stretch of the file repeats until the layer ends.
    public func loop(_ value: Bool = true) -> Self { with(["loop": value]) }

    /// Which of the file's sound tracks plays, or all of them.
    public var audioTrack: AudioTrackChoice? {
        get { keys[typed: "audioTrack"] }
        set { keys[typed: "audioTrack"] = newValue }
    }

    /// Which of the file's sound tracks plays, or all of them.
    public func audioTrack(_ value: AudioTrackChoice) -> Self { with(["audioTrack": value]) }

    /// The LUFS that its stretch is brought to, before its effects and its volume.
    public var loudness: Double? {
        get { keys[typed: "loudness"] }
        set { keys[typed: "loudness"] = newValue }
    }

    /// The LUFS that its stretch is brought to, before its effects and its volume.
    public func loudness(_ value: Double) -> Self { with(["loudness": value]) }
}

extension TextLayer {
    /// A family, or a font file.
    public var font: String? {
        get { keys[typed: "font"] }
        set { keys[typed: "font"] = newValue }
    }

    /// A family, or a font file.
    public func font(_ value: String) -> Self { with(["font": value]) }

    /// The height of the letters.
    public var fontSize: Distance? {
        get { keys[typed: "fontSize"] }
        set { keys[typed: "fontSize"] = newValue }
    }

    /// The height of the letters.
    public func fontSize(_ value: Distance) -> Self { with(["fontSize": value]) }

    /// 400 is regular, and 700 bold.
    public var weight: Int? {
        get { keys[typed: "weight"] }
        set { keys[typed: "weight"] = newValue }
    }

    /// 400 is regular, and 700 bold.
    public func weight(_ value: Int) -> Self { with(["weight": value]) }

    /// Whether the letters slant.
    public var italic: Bool? {
        get { keys[typed: "italic"] }
        set { keys[typed: "italic"] = newValue }
    }

    /// Whether the letters slant.
    public func italic(_ value: Bool = true) -> Self { with(["italic": value]) }

    /// What the letters are painted with.
    public var color: LayerPaint? {
        get { keys[typed: "color"] }
        set { keys[typed: "color"] = newValue }
    }

    /// What the letters are painted with.
    @_disfavoredOverload
    public func color(_ value: LayerPaint) -> Self { with(["color": value]) }

    /// Which side the lines keep to.
    public var align: LineAlignment? {
        get { keys[typed: "align"] }
        set { keys[typed: "align"] = newValue }
    }

    /// Which side the lines keep to.
    public func align(_ value: LineAlignment) -> Self { with(["align": value]) }

    /// Longer lines wrap.
    public var maxWidth: Distance? {
        get { keys[typed: "maxWidth"] }
        set { keys[typed: "maxWidth"] = newValue }
    }

    /// Longer lines wrap.
    public func maxWidth(_ value: Distance) -> Self { with(["maxWidth": value]) }

    /// The letters shrink until they fit so many lines.
    public var maxLines: Int? {
        get { keys[typed: "maxLines"] }
        set { keys[typed: "maxLines"] = newValue }
    }

    /// The letters shrink until they fit so many lines.
    public func maxLines(_ value: Int) -> Self { with(["maxLines": value]) }

    /// Where maxLines stops shrinking the letters, and ends the text with an ellipsis instead.
    public var minFontSize: Distance? {
        get { keys[typed: "minFontSize"] }
        set { keys[typed: "minFontSize"] = newValue }
    }

    /// Where maxLines stops shrinking the letters, and ends the text with an ellipsis instead.
    public func minFontSize(_ value: Distance) -> Self { with(["minFontSize": value]) }

    /// A factor on the distance between lines.
    public var lineHeight: Double? {
        get { keys[typed: "lineHeight"] }
        set { keys[typed: "lineHeight"] = newValue }
    }

    /// A factor on the distance between lines.
    public func lineHeight(_ value: Double) -> Self { with(["lineHeight": value]) }

    /// Room that is added between letters.
    public var letterSpacing: Animated<Distance>? {
        get { keys[typed: "letterSpacing"] }
        set { keys[typed: "letterSpacing"] = newValue }
    }

    /// Room that is added between letters.
    public func letterSpacing(_ value: Animated<Distance>) -> Self { with(["letterSpacing": value]) }

    /// An outline around the letters.
    public var stroke: TextStroke? {
        get { keys[typed: "stroke"] }
        set { keys[typed: "stroke"] = newValue }
    }

    /// An outline around the letters.
    @_disfavoredOverload
    public func stroke(_ value: TextStroke) -> Self { with(["stroke": value]) }

    /// Fills the text's box.
    public var background: CSSColor? {
        get { keys[typed: "background"] }
        set { keys[typed: "background"] = newValue }
    }

    /// Fills the text's box.
    public func background(_ value: CSSColor) -> Self { with(["background": value]) }

    /// Room between the letters and the edges of the box.
    public var padding: Coordinates? {
        get { keys[typed: "padding"] }
        set { keys[typed: "padding"] = newValue }
    }

    /// Room between the letters and the edges of the box.
    public func padding(_ value: Coordinates) -> Self { with(["padding": value]) }

    /// Brings its letters, words or lines in, one after another.
    public var reveal: RevealSettings? {
        get { keys[typed: "reveal"] }
        set { keys[typed: "reveal"] = newValue }
    }

    /// Brings its letters, words or lines in, one after another.
    @_disfavoredOverload
    public func reveal(_ value: RevealSettings) -> Self { with(["reveal": value]) }
}

extension ContainerLayer {
    /// The size of its canvas, which is otherwise its parent's.
    public var canvas: Coordinates? {
        get { keys[typed: "canvas"] }
        set { keys[typed: "canvas"] = newValue }
    }

    /// The size of its canvas, which is otherwise its parent's.
    public func canvas(_ value: Coordinates) -> Self { with(["canvas": value]) }

    /// Keys for each of its layers that lacks them and can have them.
    public var defaults: AnyLayer? {
        get { keys[typed: "defaults"] }
        set { keys[typed: "defaults"] = newValue }
    }

    /// Keys for each of its layers that lacks them and can have them.
    public func defaults(_ value: AnyLayer) -> Self { with(["defaults": value]) }

    /// A paint behind its layers, which cornerRadius cuts too.
    public var background: LayerPaint? {
        get { keys[typed: "background"] }
        set { keys[typed: "background"] = newValue }
    }

    /// A paint behind its layers, which cornerRadius cuts too.
    @_disfavoredOverload
    public func background(_ value: LayerPaint) -> Self { with(["background": value]) }
}

extension Video {
    /// Makes one clip of the pictures that a name such as shots/%04d.png stands for.
    public var numbered: NumberedSettings? {
        get { keys[typed: "numbered"] }
        set { keys[typed: "numbered"] = newValue }
    }

    /// Makes one clip of the pictures that a name such as shots/%04d.png stands for.
    @_disfavoredOverload
    public func numbered(_ value: NumberedSettings) -> Self { with(["numbered": value]) }
}

extension Sticker {
    /// The file's plain name, relative to the project's folder.
    public var src: String? {
        get { keys[typed: "src"] }
        set { keys[typed: "src"] = newValue }
    }

    /// The file's plain name, relative to the project's folder.
    public func src(_ value: String) -> Self { with(["src": value]) }

    /// Whether an animation starts again at its end. If not, it holds its last frame.
    public var loop: Bool? {
        get { keys[typed: "loop"] }
        set { keys[typed: "loop"] = newValue }
    }

    /// Whether an animation starts again at its end. If not, it holds its last frame.
    public func loop(_ value: Bool = true) -> Self { with(["loop": value]) }
}

extension Solid {
    /// What fills its box.
    public var color: LayerPaint? {
        get { keys[typed: "color"] }
        set { keys[typed: "color"] = newValue }
    }

    /// What fills its box.
    @_disfavoredOverload
    public func color(_ value: LayerPaint) -> Self { with(["color": value]) }
}

extension VectorShape {
    /// Which outline it has.
    public var shape: ShapeChoice? {
        get { keys[typed: "shape"] }
        set { keys[typed: "shape"] = newValue }
    }

    /// Which outline it has.
    public func shape(_ value: ShapeChoice) -> Self { with(["shape": value]) }

    /// Those that a line runs through, on the canvas.
    public var points: [Animated<Coordinates>]? {
        get { keys[typed: "points"] }
        set { keys[typed: "points"] = newValue }
    }

    /// Those that a line runs through, on the canvas.
    public func points(_ value: [Animated<Coordinates>]) -> Self { with(["points": value]) }

    /// The SVG path data of a path, in the canvas's pixels.
    public var d: String? {
        get { keys[typed: "d"] }
        set { keys[typed: "d"] = newValue }
    }

    /// The SVG path data of a path, in the canvas's pixels.
    public func d(_ value: String) -> Self { with(["d": value]) }

    /// Without one it is white, unless it has a stroke.
    public var fill: LayerPaint? {
        get { keys[typed: "fill"] }
        set { keys[typed: "fill"] = newValue }
    }

    /// Without one it is white, unless it has a stroke.
    @_disfavoredOverload
    public func fill(_ value: LayerPaint) -> Self { with(["fill": value]) }

    /// A line that is centred on the outline.
    public var stroke: ShapeStroke? {
        get { keys[typed: "stroke"] }
        set { keys[typed: "stroke"] = newValue }
    }

    /// A line that is centred on the outline.
    @_disfavoredOverload
    public func stroke(_ value: ShapeStroke) -> Self { with(["stroke": value]) }

    /// The part of the stroke that is drawn.
    public var trim: TrimSettings? {
        get { keys[typed: "trim"] }
        set { keys[typed: "trim"] = newValue }
    }

    /// The part of the stroke that is drawn.
    @_disfavoredOverload
    public func trim(_ value: TrimSettings) -> Self { with(["trim": value]) }
}

extension Title {
    /// Plain words, or spans with styles of their own. It is never markup.
    public var text: [TitleSpan]? {
        get { keys[typed: "text"] }
        set { keys[typed: "text"] = newValue }
    }

    /// Plain words, or spans with styles of their own. It is never markup.
    public func text(_ value: [TitleSpan]) -> Self { with(["text": value]) }
}

extension Subtitles {
    /// A file of subtitles, or a transcript.
    public var src: String? {
        get { keys[typed: "src"] }
        set { keys[typed: "src"] = newValue }
    }

    /// A file of subtitles, or a transcript.
    public func src(_ value: String) -> Self { with(["src": value]) }

    /// Timed texts, in place of a file.
    public var cues: [Subtitles.Cue]? {
        get { keys[typed: "cues"] }
        set { keys[typed: "cues"] = newValue }
    }

    /// Timed texts, in place of a file.
    public func cues(_ value: [Subtitles.Cue]) -> Self { with(["cues": value]) }

    /// Words that are shown otherwise than its file has them.
    public var corrections: [WordCorrection]? {
        get { keys[typed: "corrections"] }
        set { keys[typed: "corrections"] = newValue }
    }

    /// Words that are shown otherwise than its file has them.
    public func corrections(_ value: [WordCorrection]) -> Self { with(["corrections": value]) }

    /// The time of the cues at which the layer, or the followed file, starts.
    public var sourceStart: MediaTime? {
        get { keys[typed: "sourceStart"] }
        set { keys[typed: "sourceStart"] = newValue }
    }

    /// The time of the cues at which the layer, or the followed file, starts.
    public func sourceStart(_ value: MediaTime) -> Self { with(["sourceStart": value]) }

    /// A media file to whose time the cues belong, so that they show wherever the project plays it.
    public var follow: String? {
        get { keys[typed: "follow"] }
        set { keys[typed: "follow"] = newValue }
    }

    /// A media file to whose time the cues belong, so that they show wherever the project plays it.
    public func follow(_ value: String) -> Self { with(["follow": value]) }

    /// Cuts its cues into pages of at most so many words.
    public var maxWords: Int? {
        get { keys[typed: "maxWords"] }
        set { keys[typed: "maxWords"] = newValue }
    }

    /// Cuts its cues into pages of at most so many words.
    public func maxWords(_ value: Int) -> Self { with(["maxWords": value]) }

    /// Lights the word that is being spoken.
    public var highlight: HighlightSettings? {
        get { keys[typed: "highlight"] }
        set { keys[typed: "highlight"] = newValue }
    }

    /// Lights the word that is being spoken.
    @_disfavoredOverload
    public func highlight(_ value: HighlightSettings) -> Self { with(["highlight": value]) }

    /// Whether the file's italics, bold, colours and cue positions show.
    public var tags: TagsChoice? {
        get { keys[typed: "tags"] }
        set { keys[typed: "tags"] = newValue }
    }

    /// Whether the file's italics, bold, colours and cue positions show.
    public func tags(_ value: TagsChoice) -> Self { with(["tags": value]) }

    /// False makes it a subtitle track of the file, which is not drawn.
    public var burn: Bool? {
        get { keys[typed: "burn"] }
        set { keys[typed: "burn"] = newValue }
    }

    /// False makes it a subtitle track of the file, which is not drawn.
    public func burn(_ value: Bool = true) -> Self { with(["burn": value]) }

    /// Of a subtitle track: a code such as en or deu.
    public var language: String? {
        get { keys[typed: "language"] }
        set { keys[typed: "language"] = newValue }
    }

    /// Of a subtitle track: a code such as en or deu.
    public func language(_ value: String) -> Self { with(["language": value]) }
}

extension Adjustment {
    /// An outline that its effects act inside, in the canvas's pixels or percent.
    public var mask: MaskArea? {
        get { keys[typed: "mask"] }
        set { keys[typed: "mask"] = newValue }
    }

    /// An outline that its effects act inside, in the canvas's pixels or percent.
    @_disfavoredOverload
    public func mask(_ value: MaskArea) -> Self { with(["mask": value]) }
}

extension LayerGroup {
    /// Stands its layers one after another, and makes its picture just large enough.
    public var layout: LayoutSettings? {
        get { keys[typed: "layout"] }
        set { keys[typed: "layout"] = newValue }
    }

    /// Stands its layers one after another, and makes its picture just large enough.
    @_disfavoredOverload
    public func layout(_ value: LayoutSettings) -> Self { with(["layout": value]) }
}

extension CustomOverlay {
    /// The name that its code is registered under.
    public var name: String? {
        get { keys[typed: "name"] }
        set { keys[typed: "name"] = newValue }
    }

    /// The name that its code is registered under.
    public func name(_ value: String) -> Self { with(["name": value]) }

    /// An object of your own keys, for that code.
    public var parameters: ProjectValue? {
        get { keys[typed: "parameters"] }
        set { keys[typed: "parameters"] = newValue }
    }

    /// An object of your own keys, for that code.
    public func parameters(_ value: ProjectValue) -> Self { with(["parameters": value]) }
}

extension LayerEffect {
    /// When it begins to act, from its layer's start.
    public var start: MediaTime? { projectValue[typed: "start"] }

    /// For how long it acts, which is otherwise the rest of its layer.
    public var duration: MediaTime? { projectValue[typed: "duration"] }
}

extension LayerTransition {
    /// For how long the two layers overlap.
    public var duration: MediaTime? { projectValue[typed: "duration"] }

    /// How the change speeds up and slows down.
    public var easing: EasingCurve? { projectValue[typed: "easing"] }

    /// Makes it a part of a longer transition.
    public var part: PartSettings? { projectValue[typed: "part"] }
}

extension AudioEffect {
    /// In hertz.
    public var frequency: Double? {
        get { projectValue[typed: "frequency"] }
        set { projectValue[typed: "frequency"] = newValue }
    }

    /// By how many decibels an equalizer raises its band.
    public var gain: Double? {
        get { projectValue[typed: "gain"] }
        set { projectValue[typed: "gain"] = newValue }
    }

    /// How narrow an equalizer's band is.
    public var q: Double? {
        get { projectValue[typed: "q"] }
        set { projectValue[typed: "q"] = newValue }
    }

    /// The level in decibels above which a compressor lowers the sound.
    public var threshold: Double? {
        get { projectValue[typed: "threshold"] }
        set { projectValue[typed: "threshold"] = newValue }
    }

    /// By how much a compressor lowers it.
    public var ratio: Double? {
        get { projectValue[typed: "ratio"] }
        set { projectValue[typed: "ratio"] = newValue }
    }

    /// The seconds that a compressor takes to begin.
    public var attack: Double? {
        get { projectValue[typed: "attack"] }
        set { projectValue[typed: "attack"] = newValue }
    }

    /// The seconds that a compressor takes to let go.
    public var release: Double? {
        get { projectValue[typed: "release"] }
        set { projectValue[typed: "release"] = newValue }
    }

    /// The decibels that a compressor then raises all by.
    public var makeup: Double? {
        get { projectValue[typed: "makeup"] }
        set { projectValue[typed: "makeup"] = newValue }
    }

    /// How much steady hiss is taken off, from 0 to 1.
    public var amount: Double? {
        get { projectValue[typed: "amount"] }
        set { projectValue[typed: "amount"] = newValue }
    }
}

/// The choices for `colorSpace`.
public struct WorkingSpace: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// `"sdr"` in a project file.
    public static let sdr = Self(projectValue: "sdr")

    /// `"hlg"` in a project file.
    public static let hlg = Self(projectValue: "hlg")

    /// `"pq"` in a project file.
    public static let pq = Self(projectValue: "pq")

    /// `"source"` in a project file.
    public static let source = Self(projectValue: "source")
}

/// The value of `metadata`.
public struct ProjectMetadata: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        title: String? = nil,
        artist: String? = nil,
        comment: String? = nil,
        date: String? = nil
    ) {
        projectValue = [:]
        self.title = title
        self.artist = artist
        self.comment = comment
        self.date = date
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension ProjectMetadata {
    /// The file's title tag.
    public var title: String? {
        get { projectValue[typed: "title"] }
        set { projectValue[typed: "title"] = newValue }
    }

    /// The file's artist tag.
    public var artist: String? {
        get { projectValue[typed: "artist"] }
        set { projectValue[typed: "artist"] = newValue }
    }

    /// The file's comment tag.
    public var comment: String? {
        get { projectValue[typed: "comment"] }
        set { projectValue[typed: "comment"] = newValue }
    }

    /// The file's date tag.
    public var date: String? {
        get { projectValue[typed: "date"] }
        set { projectValue[typed: "date"] = newValue }
    }
}

/// The value of `chapters`.
public struct ProjectChapter: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        title: String,
        start: MediaTime
    ) {
        projectValue = [:]
        self.title = title
        self.start = start
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension ProjectChapter {
    /// What players call it.
    public var title: String? {
        get { projectValue[typed: "title"] }
        set { projectValue[typed: "title"] = newValue }
    }

    /// When it starts.
    public var start: MediaTime? {
        get { projectValue[typed: "start"] }
        set { projectValue[typed: "start"] = newValue }
    }
}

/// The value of `part`.
public struct PartSettings: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        after: MediaTime? = nil,
        of: MediaTime? = nil
    ) {
        projectValue = [:]
        self.after = after
        self.of = of
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension PartSettings {
    /// How much of the whole has gone by when the part starts. It is below 0 if the part starts first.
    public var after: MediaTime? {
        get { projectValue[typed: "after"] }
        set { projectValue[typed: "after"] = newValue }
    }

    /// The length of the whole, which otherwise ends with the part.
    public var of: MediaTime? {
        get { projectValue[typed: "of"] }
        set { projectValue[typed: "of"] = newValue }
    }
}

/// The value of `fadeIn`.
public struct FadeSettings: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        duration: MediaTime,
        skip: MediaTime? = nil
    ) {
        projectValue = [:]
        self.duration = duration
        self.skip = skip
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension FadeSettings {
    /// How long the whole fade takes.
    public var duration: MediaTime? {
        get { projectValue[typed: "duration", shorthand: "duration"] }
        set { projectValue[typed: "duration", shorthand: "duration"] = newValue }
    }

    /// How much of the fade lies outside the layer.
    public var skip: MediaTime? {
        get { projectValue[typed: "skip", shorthand: "duration"] }
        set { projectValue[typed: "skip", shorthand: "duration"] = newValue }
    }
}

/// The choices for `channel`.
public struct MatteChannel: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// `"luma"` in a project file.
    public static let luma = Self(projectValue: "luma")

    /// `"red"` in a project file.
    public static let red = Self(projectValue: "red")

    /// `"alpha"` in a project file.
    public static let alpha = Self(projectValue: "alpha")
}

/// The value of `matte`.
public struct MatteSettings: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        src: String? = nil,
        channel: MatteChannel? = nil,
        invert: Bool? = nil,
        premultiplied: Bool? = nil,
        layer: String? = nil
    ) {
        projectValue = [:]
        self.src = src
        self.channel = channel
        self.invert = invert
        self.premultiplied = premultiplied
        self.layer = layer
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension MatteSettings {
    /// A video or picture that is stretched over the source and read at the same time.
    public var src: String? {
        get { projectValue[typed: "src"] }
        set { projectValue[typed: "src"] = newValue }
    }

    /// What is read of it.
    public var channel: MatteChannel? {
        get { projectValue[typed: "channel"] }
        set { projectValue[typed: "channel"] = newValue }
    }

    /// Whether it hides where it would show.
    public var invert: Bool? {
        get { projectValue[typed: "invert"] }
        set { projectValue[typed: "invert"] = newValue }
    }

    /// Whether the source was rendered over black.
    public var premultiplied: Bool? {
        get { projectValue[typed: "premultiplied"] }
        set { projectValue[typed: "premultiplied"] = newValue }
    }

    /// The id of a layer of the same parent, which is then not drawn itself.
    public var layer: String? {
        get { projectValue[typed: "layer"] }
        set { projectValue[typed: "layer"] = newValue }
    }
}

extension MaskArea {
    /// The corners of a polygon.
    public var points: [Animated<Coordinates>]? {
        get { projectValue[typed: "points"] }
        set { projectValue[typed: "points"] = newValue }
    }

    /// The middle of an ellipse.
    public var center: Animated<Coordinates>? {
        get { projectValue[typed: "center"] }
        set { projectValue[typed: "center"] = newValue }
    }

    /// Of an ellipse: one length, or one across and another down.
    public var radius: Animated<Coordinates>? {
        get { projectValue[typed: "radius"] }
        set { projectValue[typed: "radius"] = newValue }
    }

    /// An outline as SVG path data.
    public var path: String? {
        get { projectValue[typed: "path"] }
        set { projectValue[typed: "path"] = newValue }
    }

    /// How soft its edge is.
    public var feather: Animated<Distance>? {
        get { projectValue[typed: "feather"] }
        set { projectValue[typed: "feather"] = newValue }
    }

    /// Whether it keeps the outside instead.
    public var invert: Bool? {
        get { projectValue[typed: "invert"] }
        set { projectValue[typed: "invert"] = newValue }
    }
}

/// The value of `crop`.
public struct CropSettings: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        left: Animated<Distance>? = nil,
        top: Animated<Distance>? = nil,
        right: Animated<Distance>? = nil,
        bottom: Animated<Distance>? = nil
    ) {
        projectValue = [:]
        self.left = left
        self.top = top
        self.right = right
        self.bottom = bottom
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension CropSettings {
    /// What is cut off the left side.
    public var left: Animated<Distance>? {
        get { projectValue[typed: "left"] }
        set { projectValue[typed: "left"] = newValue }
    }

    /// What is cut off the top.
    public var top: Animated<Distance>? {
        get { projectValue[typed: "top"] }
        set { projectValue[typed: "top"] = newValue }
    }

    /// What is cut off the right side.
    public var right: Animated<Distance>? {
        get { projectValue[typed: "right"] }
        set { projectValue[typed: "right"] = newValue }
    }

    /// What is cut off the bottom.
    public var bottom: Animated<Distance>? {
        get { projectValue[typed: "bottom"] }
        set { projectValue[typed: "bottom"] = newValue }
    }
}

/// The choices for `flip`.
public struct FlipAxis: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// `"horizontal"` in a project file.
    public static let horizontal = Self(projectValue: "horizontal")

    /// `"vertical"` in a project file.
    public static let vertical = Self(projectValue: "vertical")

    /// `"both"` in a project file.
    public static let both = Self(projectValue: "both")
}

/// The value of `corners`.
public struct CornersSettings: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        topLeft: Animated<Coordinates>,
        topRight: Animated<Coordinates>,
        bottomRight: Animated<Coordinates>,
        bottomLeft: Animated<Coordinates>
    ) {
        projectValue = [:]
        self.topLeft = topLeft
        self.topRight = topRight
        self.bottomRight = bottomRight
        self.bottomLeft = bottomLeft
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension CornersSettings {
    /// Where that corner of the picture goes.
    public var topLeft: Animated<Coordinates>? {
        get { projectValue[typed: "topLeft"] }
        set { projectValue[typed: "topLeft"] = newValue }
    }

    /// Where that corner of the picture goes.
    public var topRight: Animated<Coordinates>? {
        get { projectValue[typed: "topRight"] }
        set { projectValue[typed: "topRight"] = newValue }
    }

    /// Where that corner of the picture goes.
    public var bottomRight: Animated<Coordinates>? {
        get { projectValue[typed: "bottomRight"] }
        set { projectValue[typed: "bottomRight"] = newValue }
    }

    /// Where that corner of the picture goes.
    public var bottomLeft: Animated<Coordinates>? {
        get { projectValue[typed: "bottomLeft"] }
        set { projectValue[typed: "bottomLeft"] = newValue }
    }
}

/// The value of `lightWrap`.
public struct LightWrapSettings: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        amount: Animated<Double>? = nil,
        radius: Animated<Distance>? = nil
    ) {
        projectValue = [:]
        self.amount = amount
        self.radius = radius
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension LightWrapSettings {
    /// From 0 to 1.
    public var amount: Animated<Double>? {
        get { projectValue[typed: "amount"] }
        set { projectValue[typed: "amount"] = newValue }
    }

    /// How far the light is spread.
    public var radius: Animated<Distance>? {
        get { projectValue[typed: "radius"] }
        set { projectValue[typed: "radius"] = newValue }
    }
}

/// The choices for `blendMode`.
public struct Blending: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// `"normal"` in a project file.
    public static let normal = Self(projectValue: "normal")

    /// `"multiply"` in a project file.
    public static let multiply = Self(projectValue: "multiply")

    /// `"screen"` in a project file.
    public static let screen = Self(projectValue: "screen")

    /// `"overlay"` in a project file.
    public static let overlay = Self(projectValue: "overlay")

    /// `"darken"` in a project file.
    public static let darken = Self(projectValue: "darken")

    /// `"lighten"` in a project file.
    public static let lighten = Self(projectValue: "lighten")

    /// `"difference"` in a project file.
    public static let difference = Self(projectValue: "difference")

    /// `"softLight"` in a project file.
    public static let softLight = Self(projectValue: "softLight")

    /// `"add"` in a project file.
    public static let add = Self(projectValue: "add")
}

/// The choices for `fit`.
public struct FitMode: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// `"contain"` in a project file.
    public static let contain = Self(projectValue: "contain")

    /// `"cover"` in a project file.
    public static let cover = Self(projectValue: "cover")

    /// `"fill"` in a project file.
    public static let fill = Self(projectValue: "fill")

    /// `"scaleDown"` in a project file.
    public static let scaleDown = Self(projectValue: "scaleDown")
}

/// The choices for `backdrop`.
public struct BackdropChoice: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// `"none"` in a project file.
    public static let off = Self(projectValue: "none")

    /// `"blur"` in a project file.
    public static let blur = Self(projectValue: "blur")
}

/// The value of `duck`.
public struct DuckSettings: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        gain: Double,
        under: [String]? = nil
    ) {
        projectValue = [:]
        self.gain = gain
        self.under = under
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension DuckSettings {
    /// The factor that it is lowered by, from 0 to 1.
    public var gain: Double? {
        get { projectValue[typed: "gain", shorthand: "gain"] }
        set { projectValue[typed: "gain", shorthand: "gain"] = newValue }
    }

    /// The ids of the layers that lower it. Without them, all that have no duck do.
    public var under: [String]? {
        get { projectValue[typed: "under", shorthand: "gain"] }
        set { projectValue[typed: "under", shorthand: "gain"] = newValue }
    }
}

/// The choices for `gradient`.
public struct GradientChoice: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// `"linear"` in a project file.
    public static let linear = Self(projectValue: "linear")

    /// `"radial"` in a project file.
    public static let radial = Self(projectValue: "radial")
}

extension LayerPaint.Stop {
    /// Its place from 0 to 1, which is otherwise evenly between its neighbours.
    public var at: Animated<Double>? {
        get { projectValue[typed: "at", shorthand: "color"] }
        set { projectValue[typed: "at", shorthand: "color"] = newValue }
    }

    /// The colour there.
    public var color: Animated<CSSColor>? {
        get { projectValue[typed: "color", shorthand: "color"] }
        set { projectValue[typed: "color", shorthand: "color"] = newValue }
    }
}

extension LayerPaint {
    /// The form of a gradient.
    public var gradient: GradientChoice? {
        get { projectValue[typed: "gradient"] }
        set { projectValue[typed: "gradient"] = newValue }
    }

    /// The colours of a gradient, in order.
    public var stops: [LayerPaint.Stop]? {
        get { projectValue[typed: "stops"] }
        set { projectValue[typed: "stops"] = newValue }
    }

    /// Of a linear gradient: 180 runs from the top down, and 90 from left to right.
    public var angle: Animated<Double>? {
        get { projectValue[typed: "angle"] }
        set { projectValue[typed: "angle"] = newValue }
    }

    /// The middle of a gradient, as a point of the picture.
    public var center: Animated<Coordinates>? {
        get { projectValue[typed: "center"] }
        set { projectValue[typed: "center"] = newValue }
    }
}

/// The choices for `align`.
public struct LineAlignment: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// `"left"` in a project file.
    public static let left = Self(projectValue: "left")

    /// `"center"` in a project file.
    public static let center = Self(projectValue: "center")

    /// `"right"` in a project file.
    public static let right = Self(projectValue: "right")
}

/// The value of `stroke`.
public struct TextStroke: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        color: CSSColor? = nil,
        width: Distance? = nil
    ) {
        projectValue = [:]
        self.color = color
        self.width = width
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension TextStroke {
    /// Of the outline.
    public var color: CSSColor? {
        get { projectValue[typed: "color"] }
        set { projectValue[typed: "color"] = newValue }
    }

    /// How far it reaches outside the letters, which otherwise suits their size.
    public var width: Distance? {
        get { projectValue[typed: "width"] }
        set { projectValue[typed: "width"] = newValue }
    }
}

/// The choices for `by`.
public struct RevealUnit: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// `"letter"` in a project file.
    public static let letter = Self(projectValue: "letter")

    /// `"word"` in a project file.
    public static let word = Self(projectValue: "word")

    /// `"line"` in a project file.
    public static let line = Self(projectValue: "line")
}

extension RevealPose {
    /// From 0 to 1.
    public var opacity: Double? {
        get { projectValue[typed: "opacity"] }
        set { projectValue[typed: "opacity"] = newValue }
    }

    /// From its place. Percentages are of the unit itself.
    public var offset: Coordinates? {
        get { projectValue[typed: "offset"] }
        set { projectValue[typed: "offset"] = newValue }
    }

    /// A factor on its size.
    public var scale: Double? {
        get { projectValue[typed: "scale"] }
        set { projectValue[typed: "scale"] = newValue }
    }

    /// In degrees, clockwise.
    public var rotation: Double? {
        get { projectValue[typed: "rotation"] }
        set { projectValue[typed: "rotation"] = newValue }
    }

    /// The radius of a blur.
    public var blur: Distance? {
        get { projectValue[typed: "blur"] }
        set { projectValue[typed: "blur"] = newValue }
    }
}

/// The value of `reveal`.
public struct RevealSettings: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        by: RevealUnit? = nil,
        start: MediaTime? = nil,
        stagger: MediaTime? = nil,
        duration: MediaTime? = nil,
        easing: EasingCurve? = nil,
        from: RevealPose? = nil
    ) {
        projectValue = [:]
        self.by = by
        self.start = start
        self.stagger = stagger
        self.duration = duration
        self.easing = easing
        self.from = from
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension RevealSettings {
    /// What comes in at a time.
    public var by: RevealUnit? {
        get { projectValue[typed: "by"] }
        set { projectValue[typed: "by"] = newValue }
    }

    /// When the first unit begins to come in.
    public var start: MediaTime? {
        get { projectValue[typed: "start"] }
        set { projectValue[typed: "start"] = newValue }
    }

    /// How long after one unit the next begins.
    public var stagger: MediaTime? {
        get { projectValue[typed: "stagger"] }
        set { projectValue[typed: "stagger"] = newValue }
    }

    /// How long each unit takes.
    public var duration: MediaTime? {
        get { projectValue[typed: "duration"] }
        set { projectValue[typed: "duration"] = newValue }
    }

    /// How each speeds up and slows down.
    public var easing: EasingCurve? {
        get { projectValue[typed: "easing"] }
        set { projectValue[typed: "easing"] = newValue }
    }

    /// How a unit waits for its turn.
    public var from: RevealPose? {
        get { projectValue[typed: "from"] }
        set { projectValue[typed: "from"] = newValue }
    }
}

/// The value of `numbered`.
public struct NumberedSettings: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        fps: Double
    ) {
        projectValue = [:]
        self.fps = fps
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension NumberedSettings {
    /// How many of the pictures show in a second.
    public var fps: Double? {
        get { projectValue[typed: "fps"] }
        set { projectValue[typed: "fps"] = newValue }
    }
}

/// The choices for `shape`.
public struct ShapeChoice: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// `"rectangle"` in a project file.
    public static let rectangle = Self(projectValue: "rectangle")

    /// `"ellipse"` in a project file.
    public static let ellipse = Self(projectValue: "ellipse")

    /// `"line"` in a project file.
    public static let line = Self(projectValue: "line")

    /// `"path"` in a project file.
    public static let path = Self(projectValue: "path")
}

/// The choices for `cap`.
public struct StrokeCap: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// `"butt"` in a project file.
    public static let butt = Self(projectValue: "butt")

    /// `"round"` in a project file.
    public static let round = Self(projectValue: "round")

    /// `"square"` in a project file.
    public static let square = Self(projectValue: "square")
}

/// The choices for `arrow`.
public struct StrokeArrow: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// `"none"` in a project file.
    public static let off = Self(projectValue: "none")

    /// `"start"` in a project file.
    public static let start = Self(projectValue: "start")

    /// `"end"` in a project file.
    public static let end = Self(projectValue: "end")

    /// `"both"` in a project file.
    public static let both = Self(projectValue: "both")
}

/// The value of `stroke`.
public struct ShapeStroke: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        color: LayerPaint? = nil,
        width: Animated<Distance>? = nil,
        dash: Coordinates? = nil,
        cap: StrokeCap? = nil,
        arrow: StrokeArrow? = nil
    ) {
        projectValue = [:]
        self.color = color
        self.width = width
        self.dash = dash
        self.cap = cap
        self.arrow = arrow
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension ShapeStroke {
    /// What the line is painted with.
    public var color: LayerPaint? {
        get { projectValue[typed: "color"] }
        set { projectValue[typed: "color"] = newValue }
    }

    /// Of the line.
    public var width: Animated<Distance>? {
        get { projectValue[typed: "width"] }
        set { projectValue[typed: "width"] = newValue }
    }

    /// The length of a dash, and of the gap after it.
    public var dash: Coordinates? {
        get { projectValue[typed: "dash"] }
        set { projectValue[typed: "dash"] = newValue }
    }

    /// How the ends of the line, and of its dashes, are cut.
    public var cap: StrokeCap? {
        get { projectValue[typed: "cap"] }
        set { projectValue[typed: "cap"] = newValue }
    }

    /// Which ends of the line have an arrowhead.
    public var arrow: StrokeArrow? {
        get { projectValue[typed: "arrow"] }
        set { projectValue[typed: "arrow"] = newValue }
    }
}

/// The value of `trim`.
public struct TrimSettings: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        start: Animated<Double>? = nil,
        end: Animated<Double>? = nil
    ) {
        projectValue = [:]
        self.start = start
        self.end = end
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension TrimSettings {
    /// Where it starts, as a share of the stroke's length.
    public var start: Animated<Double>? {
        get { projectValue[typed: "start"] }
        set { projectValue[typed: "start"] = newValue }
    }

    /// Where it ends, as a share of the stroke's length.
    public var end: Animated<Double>? {
        get { projectValue[typed: "end"] }
        set { projectValue[typed: "end"] = newValue }
    }
}

extension TitleSpan {
    /// Plain words, and never markup.
    public var text: String? {
        get { projectValue[typed: "text", shorthand: "text"] }
        set { projectValue[typed: "text", shorthand: "text"] = newValue }
    }

    /// Of the letters.
    public var color: CSSColor? {
        get { projectValue[typed: "color", shorthand: "text"] }
        set { projectValue[typed: "color", shorthand: "text"] = newValue }
    }

    /// A family, or a font file.
    public var font: String? {
        get { projectValue[typed: "font", shorthand: "text"] }
        set { projectValue[typed: "font", shorthand: "text"] = newValue }
    }

    /// The height of the letters.
    public var fontSize: Distance? {
        get { projectValue[typed: "fontSize", shorthand: "text"] }
        set { projectValue[typed: "fontSize", shorthand: "text"] = newValue }
    }

    /// 400 is regular, and 700 bold.
    public var weight: Int? {
        get { projectValue[typed: "weight", shorthand: "text"] }
        set { projectValue[typed: "weight", shorthand: "text"] = newValue }
    }

    /// Whether the letters slant.
    public var italic: Bool? {
        get { projectValue[typed: "italic", shorthand: "text"] }
        set { projectValue[typed: "italic", shorthand: "text"] = newValue }
    }

    /// Whether it is underlined.
    public var underline: Bool? {
        get { projectValue[typed: "underline", shorthand: "text"] }
        set { projectValue[typed: "underline", shorthand: "text"] = newValue }
    }
}

extension Subtitles.Cue {
    /// Plain words, and never markup.
    public var text: String? {
        get { projectValue[typed: "text"] }
        set { projectValue[typed: "text"] = newValue }
    }

    /// When it appears.
    public var start: MediaTime? {
        get { projectValue[typed: "start"] }
        set { projectValue[typed: "start"] = newValue }
    }

    /// When it goes.
    public var end: MediaTime? {
        get { projectValue[typed: "end"] }
        set { projectValue[typed: "end"] = newValue }
    }
}

/// The value of `corrections`.
public struct WordCorrection: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        time: MediaTime,
        word: String,
        text: String
    ) {
        projectValue = [:]
        self.time = time
        self.word = word
        self.text = text
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension WordCorrection {
    /// A time of the cues at which the word is being spoken.
    public var time: MediaTime? {
        get { projectValue[typed: "time"] }
        set { projectValue[typed: "time"] = newValue }
    }

    /// The word as the file has it, with its punctuation.
    public var word: String? {
        get { projectValue[typed: "word"] }
        set { projectValue[typed: "word"] = newValue }
    }

    /// What is shown in its place. Empty leaves it out.
    public var text: String? {
        get { projectValue[typed: "text"] }
        set { projectValue[typed: "text"] = newValue }
    }
}

/// The value of `highlight`.
public struct HighlightSettings: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        color: CSSColor? = nil,
        background: CSSColor? = nil,
        scale: Double? = nil,
        keep: Bool? = nil
    ) {
        projectValue = [:]
        self.color = color
        self.background = background
        self.scale = scale
        self.keep = keep
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension HighlightSettings {
    /// Of the lit word.
    public var color: CSSColor? {
        get { projectValue[typed: "color"] }
        set { projectValue[typed: "color"] = newValue }
    }

    /// Of a box behind the lit word.
    public var background: CSSColor? {
        get { projectValue[typed: "background"] }
        set { projectValue[typed: "background"] = newValue }
    }

    /// A factor on the lit word's size.
    public var scale: Double? {
        get { projectValue[typed: "scale"] }
        set { projectValue[typed: "scale"] = newValue }
    }

    /// Whether the words before it on its page stay lit.
    public var keep: Bool? {
        get { projectValue[typed: "keep"] }
        set { projectValue[typed: "keep"] = newValue }
    }
}

/// The choices for `tags`.
public struct TagsChoice: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// `"ignore"` in a project file.
    public static let ignore = Self(projectValue: "ignore")

    /// `"obey"` in a project file.
    public static let obey = Self(projectValue: "obey")
}

/// The choices for `direction`.
public struct LayoutDirection: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// `"column"` in a project file.
    public static let column = Self(projectValue: "column")

    /// `"row"` in a project file.
    public static let row = Self(projectValue: "row")
}

/// The choices for `align`.
public struct LayoutAlignment: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

    /// `"start"` in a project file.
    public static let start = Self(projectValue: "start")

    /// `"center"` in a project file.
    public static let center = Self(projectValue: "center")

    /// `"end"` in a project file.
    public static let end = Self(projectValue: "end")
}

/// The value of `layout`.
public struct LayoutSettings: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public private(set) var projectValue: ProjectValue

    /// What is nil has its default.
    public init(
        direction: LayoutDirection? = nil,
        gap: Distance? = nil,
        align: LayoutAlignment? = nil,
        padding: Coordinates? = nil
    ) {
        projectValue = [:]
        self.direction = direction
        self.gap = gap
        self.align = align
        self.padding = padding
    }

    /// From what a project file has. Nil for `false`.
    public init?(projectValue: ProjectValue) {
        guard projectValue.flag != false else { return nil }
        self.projectValue = projectValue
    }
}

extension LayoutSettings {
    /// Which way the layers follow each other.
    public var direction: LayoutDirection? {
        get { projectValue[typed: "direction"] }
        set { projectValue[typed: "direction"] = newValue }
    }

    /// The room between them.
    public var gap: Distance? {
        get { projectValue[typed: "gap"] }
        set { projectValue[typed: "gap"] = newValue }
    }

    /// Which side they keep to, across that direction.
    public var align: LayoutAlignment? {
        get { projectValue[typed: "align"] }
        set { projectValue[typed: "align"] = newValue }
    }

    /// The room around them all.
    public var padding: Coordinates? {
        get { projectValue[typed: "padding"] }
        set { projectValue[typed: "padding"] = newValue }
    }
}
