import BipackKernelInterface

extension Loops {
    func fill(_ block: Block<Float>, with ramp: Ramp) {
        set(block, Slope(ramp).at)
    }

    func distance(u: Ramp, v: Ramp, into result: Block<Float>) {
        let u = Slope(u)
        let v = Slope(v)
        @inline(__always) func value(_ x: Lanes, _ y: Lanes) -> Lanes { length(u.at(x, y), v.at(x, y)) }
        set(result, value)
    }

    func cover(_ shape: RoundedShape, into result: Block<Float>) {
        let left = Slope(shape.left)
        let right = Slope(shape.right)
        let top = Slope(shape.top)
        let bottom = Slope(shape.bottom)
        // Counting both edges is exact even for a shape that is thinner than a pixel.
        @inline(__always) func between(_ a: Lanes, _ b: Lanes) -> Lanes { clamp(clamp(a + 0.5) + clamp(b + 0.5) - 1) }
        @inline(__always) func straight(_ x: Lanes, _ y: Lanes) -> Lanes {
            between(left.at(x, y), right.at(x, y)) * between(top.at(x, y), bottom.at(x, y))
        }
        guard shape.radii.x > 0, shape.radii.y > 0 else {
            return shape.isCornersOnly ? fill(result, with: 1) : set(result, straight)
        }

        let perX = Lanes(1 / shape.radii.x)
        let perY = Lanes(1 / shape.radii.y)
        let isCornersOnly = shape.isCornersOnly
        @inline(__always) func rounded(_ x: Lanes, _ y: Lanes) -> Lanes {
            // The place in the nearest corner's ellipse, in radii, and from that the distance to its edge in pixels.
            let across = larger(1e-6, 1 - smaller(left.at(x, y), right.at(x, y)) * perX)
            let down = larger(1e-6, 1 - smaller(top.at(x, y), bottom.at(x, y)) * perY)
            let reach = (across * across + down * down).squareRoot
            let slope = (across * across * perX * perX + down * down * perY * perY).squareRoot
            let edges = straight(x, y)
            let corner = clamp((1 - reach) * reach / slope + 0.5)
            let covered = (smaller(across, down) > 1e-6).choose(smaller(edges, corner), else: edges)
            return isCornersOnly ? (covered + 1e-6) / (edges + 1e-6) : covered
        }
        set(result, rounded)
    }

    func vignette(u: Ramp, v: Ramp, amount: Float, into result: Block<Float>) {
        let u = Slope(u)
        let v = Slope(v)
        @inline(__always) func gain(_ x: Lanes, _ y: Lanes) -> Lanes {
            let distance = length(u.at(x, y), v.at(x, y))
            return 1 - Lanes(amount) * smoothstep((distance - 0.35) * Lanes(1 / 0.75))
        }
        set(result, gain)
    }

    func paint(_ disc: Disc, on color: ColorBlocks, alpha: Block<Float>) {
        let radius = smaller(Lanes(disc.radii.x), Lanes(disc.radii.y))
        let perX = radius / Lanes(disc.radii.x)
        let perY = radius / Lanes(disc.radii.y)
        let centerX = Lanes(disc.center.x)
        let centerY = Lanes(disc.center.y)
        let paint = ColorLanes(red: Lanes(disc.color.x), green: Lanes(disc.color.y), blue: Lanes(disc.color.z))
        let opacity = Lanes(disc.color.w)
        // Down each span, so that a small disc has one long loop.
        @inline(__always) func body(_ span: Span) {
            let across = (span.columns + 0.5 - centerX) * perX
            for y in 0..<alpha.height {
                let down = (Integers(y).values + 0.5 - centerY) * perY
                let covered = clamp(radius + 0.5 - (across * across + down * down).squareRoot)
                let pixels = Row(color, y)
                pixels[span] = pixels[span] + covered * (paint - pixels[span])
                alpha[y][span] = interpolate(alpha[y][span], opacity, by: covered)
            }
        }
        forEachSpan(of: alpha.width, body)
    }
}
