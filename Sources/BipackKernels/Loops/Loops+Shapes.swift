import BipackKernelInterface

extension Loops {
    func fill(_ block: Block<Float>, with ramp: Ramp) {
        set(block, ramp.at)
    }

    func cover(_ shape: RoundedShape, into result: Block<Float>) {
        // Counting both edges is exact even for a shape that is thinner than a pixel.
        @inline(__always) func between(_ a: Float, _ b: Float) -> Float { clamp(clamp(a + 0.5) + clamp(b + 0.5) - 1) }
        @inline(__always) func straight(_ x: Int, _ y: Int) -> Float {
            between(shape.left.at(x, y), shape.right.at(x, y)) * between(shape.top.at(x, y), shape.bottom.at(x, y))
        }
        guard shape.radii.x > 0, shape.radii.y > 0 else {
            return set(result) { shape.isCornersOnly ? 1 : straight($0, $1) }
        }

        let (perX, perY) = (1 / shape.radii.x, 1 / shape.radii.y)
        let isCornersOnly = shape.isCornersOnly
        set(result) { x, y in
            // The place in the nearest corner's ellipse, in radii, and from that the distance to its edge in pixels.
            let across = larger(1e-6, 1 - smaller(shape.left.at(x, y), shape.right.at(x, y)) * perX)
            let down = larger(1e-6, 1 - smaller(shape.top.at(x, y), shape.bottom.at(x, y)) * perY)
            let reach = (across * across + down * down).squareRoot()
            let slope = (across * across * perX * perX + down * down * perY * perY).squareRoot()
            let edges = straight(x, y)
            let covered =
                smaller(across, down) > 1e-6 ? smaller(edges, clamp((1 - reach) * reach / slope + 0.5)) : edges
            return isCornersOnly ? (covered + 1e-6) / (edges + 1e-6) : covered
        }
    }

    func shade(u: Ramp, v: Ramp, amount: Float, into result: Block<Float>) {
        set(result) { x, y in
            let (across, down) = (u.at(x, y), v.at(x, y))
            let rise = clamp(((across * across + down * down).squareRoot() - 0.35) * (1 / 0.75))
            return 1 - amount * rise * rise * (3 - 2 * rise)
        }
    }

    func paint(_ disc: Disc, on color: ColorBlocks, alpha: Block<Float>) {
        let radius = smaller(disc.radii.x, disc.radii.y)
        let (perX, perY) = (radius / disc.radii.x, radius / disc.radii.y)
        let (red, green, blue, opacity) = (disc.color.x, disc.color.y, disc.color.z, disc.color.w)
        for y in 0..<alpha.height {
            let (reds, greens, blues, alphas) = (color.first[y], color.second[y], color.third[y], alpha[y])
            let down = (float(y) + 0.5 - disc.center.y) * perY
            for x in 0..<alpha.width {
                let across = (float(x) + 0.5 - disc.center.x) * perX
                let covered = clamp(radius + 0.5 - (across * across + down * down).squareRoot())
                reds[x] += covered * (red - reds[x])
                greens[x] += covered * (green - greens[x])
                blues[x] += covered * (blue - blues[x])
                alphas[x] += covered * (opacity - alphas[x])
            }
        }
    }
}

@inline(__always)
private func set(_ block: Block<Float>, _ value: (_ x: Int, _ y: Int) -> Float) {
    for y in 0..<block.height {
        let values = block[y]
        for x in 0..<block.width {
            values[x] = value(x, y)
        }
    }
}
