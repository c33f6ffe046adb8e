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
}
