import BipackCore
import BipackProject

/// A project that is ready to be drawn or exported.
package struct Composition: Sendable {
    package var timeline: Timeline
    package let environment: RenderEnvironment
    /// The files that an export must not overwrite.
    let inputs: Set<String>

    var resources: JobResources { environment.resources }

    package func inspected(_ inspection: Inspection) -> Composition {
        Composition(timeline: timeline.inspected(inspection), environment: environment, inputs: inputs)
    }

    /// The same layout, as large as fits into a box.
    package func fitted(into box: PixelSize?) -> Composition {
        guard let box else { return self }
        let size = pointwiseMax(
            .one, (timeline.size.size * (box.size / timeline.size.size).min()).rounded(.toNearestOrEven))
        var fitted = self
        fitted.timeline.size = PixelSize(covering: size)
        return fitted
    }
}
