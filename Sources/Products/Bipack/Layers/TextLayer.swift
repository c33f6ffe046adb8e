/// A layer of letters. Its picture is the text's own box.
public protocol TextLayer: PictureLayer {}

extension TextLayer {
    /// A family, or a font file.
    public func font(_ name: String) -> Self { with(["font": ProjectValue(name)]) }
    /// The height of the letters.
    public func fontSize(_ size: Distance) -> Self { with(["fontSize": size]) }
    /// 400 is regular, and 700 bold.
    public func weight(_ weight: Int) -> Self { with(["weight": Double(weight)]) }
    /// Slants the letters.
    public func italic(_ isItalic: Bool = true) -> Self { with(["italic": ProjectValue(isItalic)]) }
    /// Of the letters.
    public func color(_ color: CSSColor) -> Self { with(["color": color]) }
    /// The same with a gradient, or a colour that changes.
    @_disfavoredOverload
    public func color(_ paint: LayerPaint) -> Self { with(["color": paint]) }
    /// Which side the lines keep to.
    public func align(_ side: LineAlignment) -> Self { with(["align": side]) }
    /// Wraps longer lines.
    public func maxWidth(_ width: Distance) -> Self { with(["maxWidth": width]) }
    /// Shrinks the letters until they fit so many lines.
    public func maxLines(_ count: Int) -> Self { with(["maxLines": Double(count)]) }
    /// Where `maxLines` stops shrinking the letters, and ends the text with an ellipsis instead.
    public func minFontSize(_ size: Distance) -> Self { with(["minFontSize": size]) }
    /// Room that is added between letters.
    public func letterSpacing(_ spacing: Animated<Distance>) -> Self { with(["letterSpacing": spacing]) }
    /// A factor on the distance between lines.
    public func lineHeight(_ factor: Double) -> Self { with(["lineHeight": factor]) }
    /// An outline around the letters. Its width suits their size unless it is given.
    public func stroke(_ color: CSSColor, width: Distance? = nil) -> Self {
        with(["stroke": ProjectValue(keys: ["color": color, "width": width])])
    }
    /// Fills the text's box.
    public func background(_ color: CSSColor) -> Self { with(["background": color]) }
    /// Room between the letters and the edges of the box.
    public func padding(_ padding: Distance) -> Self { with(["padding": padding]) }
    /// The same, with one amount across and another down.
    public func padding(_ padding: Coordinates) -> Self { with(["padding": padding]) }

    /// Brings its words, letters or lines in, each `stagger` after the one before. They fade in unless `from` is given.
    public func reveal(
        by unit: RevealUnit = .word, start: MediaTime? = nil, stagger: MediaTime? = nil, duration: MediaTime? = nil,
        easing: EasingCurve? = nil, from pose: RevealPose? = nil
    ) -> Self {
        let reveal = ProjectValue(keys: [
            "by": unit, "start": start, "stagger": stagger, "duration": duration, "easing": easing, "from": pose,
        ])
        return with(["reveal": reveal])
    }
}

/// A stretch of a `Title`. A literal has the layer's style.
public struct TitleSpan: ProjectValueConvertible, Hashable, ExpressibleByStringInterpolation {
    public let projectValue: ProjectValue

    /// What is nil is as in the layer.
    public init(
        _ text: String, color: CSSColor? = nil, font: String? = nil, fontSize: Distance? = nil, weight: Int? = nil,
        italic: Bool? = nil, underline: Bool? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "text": ProjectValue(text), "color": color, "font": font.map { ProjectValue($0) }, "fontSize": fontSize,
            "weight": weight.map(Double.init), "italic": italic.map { ProjectValue($0) },
            "underline": underline.map { ProjectValue($0) },
        ])
    }

    public init(stringLiteral text: String) { projectValue = ProjectValue(text) }
}

/// How the units of a reveal wait for their turn.
public struct RevealPose: ProjectValueConvertible, Hashable {
    public let projectValue: ProjectValue

    /// What is nil does not change. A percentage in `offset` is of the unit itself.
    public init(
        opacity: Double? = nil, offset: Coordinates? = nil, scale: Double? = nil, rotation: Double? = nil,
        blur: Distance? = nil
    ) {
        projectValue = ProjectValue(keys: [
            "opacity": opacity, "offset": offset, "scale": scale, "rotation": rotation, "blur": blur,
        ])
    }
}
