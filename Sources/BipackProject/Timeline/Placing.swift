import BipackCore
import BipackPlan

extension Layer {
    /// Where the layer's picture lies on a canvas.
    ///
    /// - Parameter natural: The picture's own size, or nil for a colour, which fills its box.
    func placement(ofPicture natural: Size?, on canvas: Size) -> Placement {
        let box = box(for: natural ?? canvas, on: canvas)
        let whole = natural.map { scaled($0, into: box) } ?? box
        let fitted = pointwiseMin(whole, box)
        let origin =
            switch position {
            case .point(let point): point.pixels(of: canvas) - anchor * fitted
            case .aligned(let side): side * (canvas - fitted) + (1 - 2 * side) * margin.pixels(of: canvas)
            }
        return Placement(
            frame: Rect(origin: origin - (whole - fitted) / 2, size: whole).tidied,
            clip: Rect(origin: origin, size: fitted).tidied)
    }

    private func box(for natural: Size, on canvas: Size) -> Size {
        switch (size?.width?.pixels(of: canvas.x), size?.height?.pixels(of: canvas.y)) {
        case (let width?, let height?): Size(width, height)
        case (let width?, nil): natural * (width / natural.x)
        case (nil, let height?): natural * (height / natural.y)
        case (nil, nil): canvas
        }
    }

    private func scaled(_ natural: Size, into box: Size) -> Size {
        let factors = box / natural
        return switch fit ?? (kind == .image && size == nil ? .scaleDown : .contain) {
        case .contain: natural * factors.min()
        case .cover: natural * factors.max()
        case .fill: box
        case .scaleDown: natural * min(1, factors.min())
        }
    }
}

extension Rect {
    /// Without the last bits of rounding error, so that an edge meant to lie between pixels does so exactly.
    fileprivate var tidied: Rect {
        let tidy = { (point: Point) in (point * 65536).rounded(.toNearestOrEven) / 65536 }
        return Rect(origin: tidy(origin), size: tidy(end) - tidy(origin))
    }
}
