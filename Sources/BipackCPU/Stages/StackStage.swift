import BipackCore
import BipackKernelInterface

/// Layers blended over a background.
final class StackStage: Stage {
    /// A stage that is cut to a rectangle and faded.
    struct Layer {
        let stage: any Stage
        /// The pixels that `clip` touches on the canvas.
        let area: PixelRect
        let clip: Rect
        let opacity: Float
    }

    let layout: Layout
    private let background: Color
    private let layers: [Layer]

    init(_ layers: [Layer], background: Color, layout: Layout) {
        self.layers = layers
        self.background = background
        self.layout = layout
    }

    func tile(_ area: PixelRect, on bench: Workbench) -> Tile? {
        var canvas: Tile?
        for layer in layers {
            let shared = layer.area.intersection(area)
            guard !shared.isEmpty else { continue }
            var mark = bench.mark
            defer { bench.mark = mark }
            guard let tile = layer.tile(shared, on: bench) else { continue }
            if let canvas {
                tile.lay(over: canvas.part(shared.relative(to: area)), on: bench)
                continue
            }
            if shared == area, tile.alpha == nil || background.alpha == 0 {
                canvas = tile
            } else {
                let backdrop = Tile(background, layout: layout, size: area.size, on: bench)
                tile.lay(over: backdrop.part(shared.relative(to: area)), on: bench)
                canvas = backdrop
            }
            mark = bench.mark
        }
        return canvas ?? (background.alpha > 0 ? Tile(background, layout: layout, size: area.size, on: bench) : nil)
    }
}

extension StackStage.Layer {
    fileprivate func tile(_ area: PixelRect, on bench: Workbench) -> Tile? {
        guard var tile = stage.tile(area, on: bench) else { return nil }
        let hasEdge = !clip.contains(area.rect)
        guard hasEdge || opacity < 1 else { return tile }
        tile.addAlpha(on: bench)
        tile.forEachPlane { plane, grid in
            if opacity < 1 {
                bench.kernels.multiply(plane, by: opacity)
            }
            if hasEdge {
                softenEdges(of: plane, spacing: grid.spacing.size, corner: area.rect.origin, on: bench)
            }
        }
        return tile
    }

    /// Scales the outer columns and rows by the share of each that lies inside the clip.
    private func softenEdges(of plane: Block<Float>, spacing: Size, corner: Point, on bench: Workbench) {
        for axis in 0..<2 {
            let count = axis == 0 ? plane.width : plane.height
            // An area is at most two samples wider than its clip at each side.
            for index in 0..<count where index < 2 || index >= count - 2 {
                let start = corner[axis] + Double(index) * spacing[axis]
                let inside = min(start + spacing[axis], clip.end[axis]) - max(start, clip.origin[axis])
                guard inside < spacing[axis] else { continue }
                let line =
                    axis == 0
                    ? plane.part(x: index, y: 0, width: 1, height: plane.height)
                    : plane.part(x: 0, y: index, width: plane.width, height: 1)
                bench.kernels.multiply(line, by: Float(max(0, inside) / spacing[axis]))
            }
        }
    }
}
