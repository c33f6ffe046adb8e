import BipackCore
import BipackPlan

/// The part of a renderer that stores pixels and computes them. A method that throws ends the frame.
package protocol Backend {
    associatedtype Surface: BackendSurface
    associatedtype WarpSource: BackendWarpSource
    typealias Plane = Surface.Plane

    /// A picture's colour planes, and its alpha only if the colour is premultiplied.
    func surface(of picture: Picture) throws -> Surface
    func plane(_ index: Int, of picture: Picture) throws -> Plane

    /// An area of a drawing, kept so that it can be resampled or used again. It lies where the area is.
    func surface(of drawing: Drawing<Self>, area: PixelRect) throws -> Surface
    /// The same for its alpha alone.
    func alpha(of drawing: Drawing<Self>, area: PixelRect) throws -> Plane
    /// The same for an RGB drawing that will be rotated or warped, and so is read at arbitrary positions.
    func warpSource(_ drawing: Drawing<Self>, area: PixelRect) throws -> WarpSource
    /// An RGB drawing as a picture in an RGB format.
    func picture(of drawing: Drawing<Self>, size: PixelSize, format: PictureFormat) throws -> Picture

    /// The share of each pixel that is inside.
    func plane(covering polygon: Polygon, size: PixelSize) throws -> Plane
    /// - Parameter shapes: The filters across and down, where the usual ones are not wanted.
    func plane(from source: Plane, mapping: Mapping, size: PixelSize, grid: SampleGrid, shapes: [FilterShape]?) throws
        -> Plane
    func dilate(_ alpha: Plane, _ dilation: Dilation) throws -> Plane

    /// What a user's shader makes of RGB drawings: its one or two pictures, and then those of its uniforms. It has the
    /// size of the first.
    func surface(shading inputs: [(drawing: Drawing<Self>, size: PixelSize)], by call: ShaderCall) throws -> Surface
}

/// A stored picture that can be resampled as it is: it is opaque, or its colour is premultiplied.
package protocol BackendSurface {
    associatedtype Plane: BackendPlane

    var model: PictureFormat.Model { get }
    /// Nil if it is known to be opaque.
    var alphaPlane: Plane? { get }

    /// The same picture with every plane changed.
    func map(_ change: (Plane) throws -> Plane) rethrows -> Self
}

package protocol BackendPlane {
    var size: PixelSize { get }
    /// Where its samples lie.
    var grid: SampleGrid { get }

    /// Only the samples that a rectangle touches, in the same place. Its new edges are the ones that repeat.
    func cropped(to rect: Rect) -> Self
}

package protocol BackendWarpSource {
    /// The corners of a convex shape outside which all is transparent.
    var hull: [Point] { get }
}
