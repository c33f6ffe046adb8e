import BipackCore
import BipackKernelInterface

extension Block {
    /// A view of a plane whose samples are of this type.
    package init(_ plane: Picture.Plane) {
        self.init(
            base: plane.base.assumingMemoryBound(to: Sample.self),
            stride: plane.bytesPerRow / MemoryLayout<Sample>.size,
            width: plane.size.width, height: plane.size.height)
    }
}
