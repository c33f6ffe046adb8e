import BipackCore
import BipackDrawing
import BipackKernelInterface
import BipackPlan

/// Layers blended over a background.
final class StackStage: Stage {
    struct Layer {
        let stage: any Stage
        let area: PixelRect
        let corners: [Point]
        let opacity: Float
        let blendMode: BlendMode
        let limits: ValueLimits
    }

    let layout: PlaneLayout
    private let background: Color
    private let layers: [Layer]
    private let base: (any Stage)?

    /// - Parameter base: An opaque picture in place of a transparent background. It is drawn only in the tiles in which
    ///   a layer shows, and the others stay nil.
    init(_ layers: [Layer], background: Color, layout: PlaneLayout, base: (any Stage)? = nil) {
        precondition(layout == .rgb || layers.allSatisfy { $0.blendMode.formula == nil }, "blend modes work on RGB")
        self.layers = layers
        self.base = base
        self.background = background
        self.layout = layout
    }

    func extent(in area: PixelRect) -> Extent? {
        var extent = background.alpha > 0 ? Extent(area, isOpaque: background.isOpaque) : nil
        for layer in layers.reversed() where extent?.fills(area) != true {
            guard let own = layer.extent(in: area, layout: layout) else { continue }
            extent = extent?.union(own) ?? own
        }
        return extent
    }

    func alpha(_ area: PixelRect, on scratch: Scratch) -> Block<Float> {
        if layers.count == 1, background.alpha == 0, layers[0].opacity == 1,
            layers[0].part(of: area, layout: layout) == area
        {
            return layers[0].stage.alpha(area, on: scratch)
        }
        let canvas = scratch.block(area.size, filledWith: Float(background.alpha))
        let mark = scratch.mark
        for layer in layers {
            guard let shown = layer.extent(in: area, layout: layout, isWidened: true)?.shown else { continue }
            let above = layer.stage.alpha(shown, on: scratch)
            let below = canvas.part(shown.relative(to: area))
            if layer.blendMode == .plus {
                scratch.kernels.mix(below, kept: 1, with: above, added: layer.opacity)
            } else {
                scratch.kernels.multiply(above, by: layer.opacity)
                scratch.kernels.composite(above, alpha: above, over: below)
            }
            scratch.mark = mark
        }
        return canvas
    }

    func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        var canvas: Tile?
        // What lies under an opaque layer is not drawn.
        let lowest = layers.indices.dropFirst().last { layers[$0].hides(area, layout: layout) } ?? 0
        for layer in layers[lowest...] {
            layer.extent(in: area, layout: layout, isWidened: true)?.forEachRun { run, isSolid in
                draw(layer, at: run, isSolid: isSolid, on: &canvas, area: area, scratch: scratch)
            }
        }
        return canvas ?? (background.alpha > 0 ? Tile(background, layout: layout, size: area.size, on: scratch) : nil)
    }

    /// - Parameter canvas: Nil while it has only the background.
    private func draw(
        _ layer: Layer, at run: PixelRect, isSolid: Bool, on canvas: inout Tile?, area: PixelRect, scratch: Scratch
    ) {
        var mark = scratch.mark
        defer { scratch.mark = mark }
        guard var tile = layer.tile(run, on: scratch) else { return }
        if isSolid {
            tile.alpha = nil
        }
        if canvas == nil {
            let isOverNothing = background.alpha == 0 && base == nil
            let replacesAll = run == area && (isOverNothing || tile.alpha == nil && layer.blendMode == .normal)
            canvas =
                replacesAll
                ? tile : base?.tile(area, on: scratch) ?? Tile(background, layout: layout, size: area.size, on: scratch)
            mark = scratch.mark
            guard !replacesAll else { return }
        }
        if let below = canvas?.part(run.relative(to: area)) {
            tile.blend(over: below, layer.blendMode, within: layer.limits, on: scratch)
        }
    }
}

extension StackStage.Layer {
    /// - Parameter isWidened: Whether it is to be drawn, which is quickest in whole steps.
    fileprivate func extent(in tile: PixelRect, layout: PlaneLayout, isWidened: Bool = false) -> Extent? {
        guard let shared = part(of: tile, layout: layout), let tight = stage.extent(in: shared) else { return nil }
        let known = isWidened ? tight.widened(in: shared) : tight
        return opacity >= 1 && shared.rows == tile.rows ? known : known.translucent
    }

    fileprivate func hides(_ tile: PixelRect, layout: PlaneLayout) -> Bool {
        blendMode == .normal && opacity >= 1 && area.intersection(tile) == tile
            && extent(in: tile, layout: layout)?.fills(tile) == true
    }

    /// The pixels of `tile` that the layer can touch, if any.
    fileprivate func part(of tile: PixelRect, layout: PlaneLayout) -> PixelRect? {
        var shared = area.intersection(tile)
        guard !shared.isEmpty else { return nil }
        guard !corners.isEmpty else { return shared }
        let band = Double(shared.y - 1)...Double(shared.rows.upperBound + 1)
        var left = Double.infinity
        var right = -Double.infinity
        for index in corners.indices {
            let from = corners[index]
            let to = corners[(index + 1) % corners.count]
            guard min(from.y, to.y) <= band.upperBound, max(from.y, to.y) >= band.lowerBound else { continue }
            // The ends of the edge's part within the band.
            let slope = from.y == to.y ? 0 : (to.x - from.x) / (to.y - from.y)
            let first = from.x + slope * (from.y.clamped(to: band) - from.y)
            let last = to.x + slope * (to.y.clamped(to: band) - to.y)
            left = min(left, first, last)
            right = max(right, first, last)
        }
        guard left <= right else { return nil }
        let touched = PixelRect(covering: Rect(origin: [left - 2, 0], size: [right - left + 4, 1]))
        shared.columns = layout.aligned(touched).columns.clamped(to: shared.columns)
        return shared.isEmpty ? nil : shared
    }

    fileprivate func tile(_ area: PixelRect, on scratch: Scratch) -> Tile? {
        guard var tile = stage.tile(area, on: scratch) else { return nil }
        guard opacity < 1 else { return tile }
        tile.addAlpha(on: scratch)
        tile.forEachPlane { plane, _ in scratch.kernels.multiply(plane, by: opacity) }
        return tile
    }
}

extension Tile {
    fileprivate func blend(over below: Tile, _ mode: BlendMode, within limits: ValueLimits, on scratch: Scratch) {
        guard mode != .normal else { return composite(over: below, on: scratch) }
        var above = self
        var solidBelow = below
        above.addAlpha(on: scratch)
        guard let formula = mode.formula else { return below.mixPlanes(kept: 1, with: above, added: 1, on: scratch) }
        solidBelow.addAlpha(on: scratch)
        guard let alpha = above.alpha?.full, let belowAlpha = solidBelow.alpha?.full else { return }
        for (plane, under) in zip(color.planes, below.color.planes) {
            scratch.kernels.blend(plane, alpha: alpha, over: under, belowAlpha: belowAlpha, formula, within: limits)
        }
        scratch.kernels.composite(alpha, alpha: alpha, over: belowAlpha)
    }
}

extension BlendMode {
    /// Nil for those that are plain sums, and work in any layout.
    fileprivate var formula: BlendFormula? {
        switch self {
        case .normal, .plus: nil
        case .multiply: .multiply
        case .screen: .screen
        case .overlay: .overlay
        case .darken: .darken
        case .lighten: .lighten
        case .difference: .difference
        case .softLight: .softLight
        case .add: .add
        }
    }
}
