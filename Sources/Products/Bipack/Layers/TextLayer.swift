/// A layer of letters. Its picture is the text's own box.
public protocol TextLayer: PictureLayer {}

extension TextLayer {
    /// Of the letters.
    public func color(_ color: CSSColor) -> Self { with(["color": color]) }
    /// An outline around the letters. Its width suits their size unless it is given.
    public func stroke(_ color: CSSColor, width: Distance? = nil) -> Self {
        with(["stroke": ProjectValue(keys: ["color": color, "width": width])])
    }
    /// Room between the letters and the edges of the box.
    public func padding(_ padding: Distance) -> Self { with(["padding": padding]) }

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
public struct TitleSpan: ProjectValueReadable, Hashable, ExpressibleByStringInterpolation {
    /// How the project file writes it.
    public internal(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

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

    /// From a string literal.
    public init(stringLiteral text: String) { projectValue = ProjectValue(text) }
}

/// How the units of a reveal wait for their turn.
public struct RevealPose: ProjectValueReadable, Hashable {
    /// How the project file writes it.
    public internal(set) var projectValue: ProjectValue

    /// From what a project file has.
    public init(projectValue: ProjectValue) { self.projectValue = projectValue }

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
