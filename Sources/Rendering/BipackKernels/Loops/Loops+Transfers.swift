import BipackKernelInterface

private typealias K = BT2100

// Each function is several short loops, since a processor pipelines the iterations of a short loop and not of a long
// one.
extension Loops {
    func power(_ block: Block<Float>, exponent: Float) {
        @inline(__always) func mirrored(_ value: Lanes) -> Lanes {
            let magnitude = raised(value.magnitude, to: exponent)
            return (value < 0).choose(0 - magnitude, else: magnitude)
        }
        change(block, mirrored)
    }

    func decodePQ(_ block: Block<Float>, peak: Float) {
        @inline(__always) func ratio(_ value: Lanes) -> Lanes {
            let root = raised(clamp(value), to: 1 / K.m2)
            return (root - Lanes(K.c1)) / (Lanes(K.c2) - Lanes(K.c3) * root)
        }
        @inline(__always) func light(_ ratio: Lanes) -> Lanes { Lanes(peak) * raised(ratio, to: 1 / K.m1) }
        change(block, ratio)
        change(block, light)
    }

    func encodePQ(_ block: Block<Float>, peak: Float) {
        @inline(__always) func ratio(_ light: Lanes) -> Lanes {
            let root = raised(clamp(light * Lanes(1 / peak)), to: K.m1)
            return (Lanes(K.c1) + Lanes(K.c2) * root) / (1 + Lanes(K.c3) * root)
        }
        @inline(__always) func value(_ ratio: Lanes) -> Lanes { raised(ratio, to: K.m2) }
        change(block, ratio)
        change(block, value)
    }

    func decodeHLG(_ color: ColorBlocks, luma: Weights, peak: Float) {
        let luma = ColorLanes(luma)
        @inline(__always) func sceneLight(_ given: Lanes) -> Lanes {
            let value = clamp(given)
            let high = exp2((value - Lanes(K.c)) * Lanes(1 / (K.a * ln2))) + Lanes(K.b)
            return (value <= 0.5).choose(value * value * Lanes(1 / 3), else: high * Lanes(1 / 12))
        }
        @inline(__always) func shown(_ scene: ColorLanes) -> ColorLanes {
            Lanes(peak) * raised(luma.dot(scene), to: K.systemGamma - 1) * scene
        }
        change(color.first, sceneLight)
        change(color.second, sceneLight)
        change(color.third, sceneLight)
        change(color, into: color, shown)
    }

    func encodeHLG(_ color: ColorBlocks, luma: Weights, peak: Float) {
        let luma = ColorLanes(luma)
        @inline(__always) func sceneLight(_ light: ColorLanes) -> ColorLanes {
            let shown = (Lanes(1 / peak) * light).clamped()
            return (raised(luma.dot(shown), to: 1 / K.systemGamma - 1) * shown).clamped()
        }
        @inline(__always) func value(_ light: Lanes) -> Lanes {
            let high = Lanes(K.a * ln2) * log2(larger(12 * light, 1) - Lanes(K.b)) + Lanes(K.c)
            return (light <= Lanes(1 / 12)).choose((3 * light).squareRoot, else: high)
        }
        change(color, into: color, sceneLight)
        change(color.first, value)
        change(color.second, value)
        change(color.third, value)
    }
}

@inline(__always) private var ln2: Float { 0.69314718 }
