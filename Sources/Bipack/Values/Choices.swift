/// A place against the canvas's edges.
public enum NamedPosition: String, ProjectValueConvertible {
    case center, top, bottom, left, right, topLeft, topRight, bottomLeft, bottomRight
}

/// How a picture is fitted into its box.
public enum FitMode: String, ProjectValueConvertible {
    case contain, cover, fill, scaleDown
}

/// Which way a picture is mirrored.
public enum FlipAxis: String, ProjectValueConvertible {
    case horizontal, vertical, both
}

/// How a layer's colour meets what is below it, by the W3C compositing formulas.
public enum Blending: String, ProjectValueConvertible {
    case normal, multiply, screen, overlay, darken, lighten, difference, softLight, add
}

/// What is read of a matte.
public enum MatteChannel: String, ProjectValueConvertible {
    case luma, red, alpha
}

/// Which side the lines of a text keep to.
public enum LineAlignment: String, ProjectValueConvertible {
    case left, center, right
}
