/// The kernels: every loop over pixels. One source implements them, and is compiled once for each instruction set.
///
/// A kernel neither allocates nor checks. Blocks are of one size unless it says otherwise. Every set gives the same
/// bits, since none fuses a multiplication with an addition.
package protocol KernelSet: Sendable {
    // MARK: Between stored samples and values

    func load(_ source: Block<UInt8>, _ coding: SampleCoding, into result: Block<Float>)
    func load(_ source: Block<UInt16>, _ coding: SampleCoding, into result: Block<Float>)
    /// Rounds to the nearest sample that the type and the coding allow.
    func store(_ source: Block<Float>, _ coding: SampleCoding, into result: Block<UInt8>)
    func store(_ source: Block<Float>, _ coding: SampleCoding, into result: Block<UInt16>)
    /// Adds noise of just under half a step each way, by `Dither`. (x, y) is the place of the block in its plane.
    func dither(_ block: Block<Float>, x: Int, y: Int, step: Float)
    /// Sets result (x, y) to `source[x × xStep + y × yStep]`: turns, mirrors or unpacks a plane.
    func gather(_ source: UnsafePointer<UInt8>, xStep: Int, yStep: Int, into result: Block<UInt8>)
    func gather(_ source: UnsafePointer<UInt16>, xStep: Int, yStep: Int, into result: Block<UInt16>)

    // MARK: Resampling

    /// Makes each row of the result from several rows of the source, as values. For bytes, the weights may be rounded
    /// to steps of 2⁻¹⁴.
    func filterRows(_ source: Block<UInt8>, _ coding: SampleCoding, _ taps: Taps, into result: Block<Float>)
    func filterRows(_ source: Block<UInt16>, _ coding: SampleCoding, _ taps: Taps, into result: Block<Float>)
    func filterRows(_ source: Block<Float>, _ taps: Taps, into result: Block<Float>)
    /// Makes each column of the result from several columns of the source. The taps are a multiple of 4.
    func filterColumns(_ source: Block<Float>, _ taps: Taps, into result: Block<Float>)
    /// The same with one set of weights for all: column x is made from the `count` columns from x on.
    func convolveColumns(_ source: Block<Float>, weights: UnsafePointer<Float>, count: Int, into result: Block<Float>)
    /// Interpolates column x at `phase` + x ÷ 2, with 0 ≤ `phase` < 1. The result's width is even, and the source has
    /// half as many columns and two more.
    func doubleColumns(_ source: Block<Float>, phase: Float, into result: Block<Float>)
    /// Shrinks to the chroma grid of 4:2:0 video. The source has twice the result's size and one more column at its left.
    func halve(_ source: Block<Float>, into result: Block<Float>)
    /// The same for 4:2:2, in which the source has the result's height.
    func halveColumns(_ source: Block<Float>, into result: Block<Float>)
    /// Converts R′G′B′, with one more column at its left, to the three planes of 4:2:0.
    func subsample(_ color: ColorBlocks, luma: Weights, blue: Weights, red: Weights, into result: ColorBlocks)

    // MARK: Warping

    /// Interleaves four planes, so that a warp finds a whole pixel in one place.
    func pack(_ color: ColorBlocks, alpha: Block<Float>, _ coding: SampleCoding, into result: Block<PackedPixel>)
    func fill(_ block: Block<Float>, with ramp: Ramp)
    /// The length of (u, v).
    func distance(u: Ramp, v: Ramp, into result: Block<Float>)
    /// Turns each place (u, v), which is counted in radii from a swirl's centre, by `turns` × (1 − its distance)².
    func swirl(u: Block<Float>, v: Block<Float>, turns: Float)
    /// Interpolates linearly at each place (u, v), counted from the first pixel's centre and clamped to the source.
    /// The source's last column and row are padding, which is read and given no weight.
    func sample(
        _ source: Block<PackedPixel>, _ coding: SampleCoding, u: Block<Float>, v: Block<Float>,
        into color: ColorBlocks, alpha: Block<Float>)
    /// The same at the places (u ÷ w, v ÷ w), averaged by `Footprint`. Where w is not above 0, the result is 0.
    func project(
        _ source: Block<PackedPixel>, _ coding: SampleCoding, u: Ramp, v: Ramp, w: Ramp, into color: ColorBlocks,
        alpha: Block<Float>)
    /// Interpolates in one plane, which needs no padding. Its memory must go on for three bytes after its last sample.
    /// It is at most 32,768 samples each way, and `scratch` has the result's width and three rows.
    func sample(
        _ source: Block<UInt8>, _ coding: SampleCoding, u: Ramp, v: Ramp, scratch: Block<Float>,
        into result: Block<Float>)
    func sample(
        _ source: Block<UInt16>, _ coding: SampleCoding, u: Ramp, v: Ramp, scratch: Block<Float>,
        into result: Block<Float>)
    /// Replaces what lies within an ellipse, whose edge is one pixel soft.
    func paint(_ disc: Disc, on color: ColorBlocks, alpha: Block<Float>)

    // MARK: Alpha

    func fill(_ block: Block<Float>, with value: Float)
    func copy(_ source: Block<Float>, into result: Block<Float>)
    func multiply(_ block: Block<Float>, by factor: Float)
    func multiply(_ block: Block<Float>, by factors: Block<Float>)
    /// Sets each value v to v × `gain` + `offset`, clamped to 0…1.
    func remap(_ block: Block<Float>, gain: Float, offset: Float)
    /// Makes premultiplied colour straight. Where alpha is nothing, so is the colour.
    func unpremultiply(_ block: Block<Float>, alpha: Block<Float>)
    /// Adds a premultiplied plane's surroundings to it, by `Bleed`. `alpha` may be the plane itself. The plane is first
    /// clamped between 0 and alpha, since what a filter's ringing leaves beyond those would outweigh them.
    func bleed(_ surroundings: Block<Float>, into block: Block<Float>, alpha: Block<Float>)
    /// Changes premultiplied colour from one alpha to another, and clamps it to that. Where the first is nothing, so
    /// is the colour.
    func remultiply(_ color: ColorBlocks, from old: Block<Float>, to new: Block<Float>)
    /// Whether every value is within a distance of one.
    func isNear(_ block: Block<Float>, to value: Float, within distance: Float) -> Bool
    /// Sets the bit of each cell that has a value further than a distance from one. `marks` has a word for each row of
    /// cells, and the block at most 64 cells across. A cell is 8 × 4 samples, or with `isHalved` 4 × 2.
    func mark(
        _ block: Block<Float>, awayFrom value: Float, by distance: Float, isHalved: Bool,
        in marks: UnsafeMutablePointer<UInt64>)
    /// Lays a premultiplied plane over another: below = above + (1 − alpha) × below.
    func composite(_ above: Block<Float>, alpha: Block<Float>, over below: Block<Float>)
    /// The same with a blend mode, which is given straight colours within the limits. Both colours are premultiplied,
    /// and `belowAlpha` is not changed.
    func blend(
        _ above: Block<Float>, alpha: Block<Float>, over below: Block<Float>, belowAlpha: Block<Float>,
        _ formula: BlendFormula, within limits: ValueLimits)
    /// Sets each value v to v × `kept` + other × `added`.
    func mix(_ block: Block<Float>, kept: Float, with other: Block<Float>, added: Float)
    /// Raises each value to the higher of two others.
    func raise(_ block: Block<Float>, to first: Block<Float>, _ second: Block<Float>)
    /// The highest of each value and of what the probes find around its place in the source, which they reach out of.
    /// `values` has one more sample on every side. The probes are skipped where none of a value's four neighbours is
    /// higher than it is.
    func raise(
        _ values: Block<Float>, to source: Block<Float>, probes: UnsafePointer<Probe>, count: Int,
        into result: Block<Float>)
    /// The share of each pixel that a rectangle with round corners covers.
    func cover(_ shape: RoundedShape, into result: Block<Float>)
    /// 1 − `amount` × smoothstep(0.35, 1.1, the length of (u, v)).
    func vignette(u: Ramp, v: Ramp, amount: Float, into result: Block<Float>)

    // MARK: Colour

    func weightedSum(_ color: ColorBlocks, by weights: Weights, into result: Block<Float>)
    /// Converts Y′CbCr to R′G′B′ in place, and clamps the result to 0…1. Luma counts once in each.
    func convertToRGB(_ color: ColorBlocks, red: Weights, green: Weights, blue: Weights)
    /// Changes the matrix of 4:2:0 planes in place. Luma, which has twice the size, counts once in luma and not in chroma.
    func changeMatrix(_ color: ColorBlocks, luma: Weights, blue: Weights, red: Weights)
    /// Applies a matrix and an offset in place, and clamps the result.
    func transform(
        _ color: ColorBlocks, red: Weights, green: Weights, blue: Weights, offset: Weights, within limits: ValueLimits)
    /// Raises each divisor to its colour's largest channel, and divides the colour by it.
    func scaleToWhite(_ color: ColorBlocks, divisors: Block<Float>)
    /// Raises each value's magnitude to a power, and keeps its sign.
    func power(_ block: Block<Float>, exponent: Float)
    /// The transfer functions of BT.2100, between values and a display's light. `peak` is the light of a value of 1.
    func decodePQ(_ block: Block<Float>, peak: Float)
    func encodePQ(_ block: Block<Float>, peak: Float)
    func decodeHLG(_ color: ColorBlocks, luma: Weights, peak: Float)
    func encodeHLG(_ color: ColorBlocks, luma: Weights, peak: Float)
    /// Turns light, clamped to 0…1, into sRGB values.
    func encodeAsSRGB(_ block: Block<Float>)
    /// Looks each channel up in its own curve, interpolating linearly.
    func lookUp(_ color: ColorBlocks, curves: LookupTable)
    /// Looks each colour up in a cube, interpolating in tetrahedra. `scratch` has the colour's width and three rows.
    func lookUp(_ color: ColorBlocks, cube: LookupTable, scratch: Block<Float>)
    /// The same for Y′CbCr, which is converted and clamped as by `convertToRGB`. Its luma is replaced by the result.
    /// `scratch` has four rows.
    func lookUp(_ planes: ColorBlocks, _ weights: ChromaWeights, luma: CellCube, scratch: Block<Float>)
    /// The same, but its chroma is replaced. The two cubes are of one size.
    func lookUp(_ planes: ColorBlocks, _ weights: ChromaWeights, blue: CellCube, red: CellCube, scratch: Block<Float>)

    // MARK: Keys, from straight R′G′B′ to premultiplied colour and alpha

    func distanceKey(_ color: ColorBlocks, _ key: DistanceKeyParameters, alpha: Block<Float>)
    func colorDifferenceKey(
        _ color: ColorBlocks, _ guides: KeyGuides, _ key: ColorDifferenceKeyParameters, into result: ColorBlocks,
        alpha: Block<Float>)
    /// The difference key of pixels in the subject's interior.
    func despill(_ color: ColorBlocks, _ key: ColorDifferenceKeyParameters, into result: ColorBlocks)
    /// A high-pass filter: the source minus its blur by 1, 3, 4, 4, 4, 3, 1 along both axes. The source has three more
    /// samples on every side, and `scratch` is one row of it.
    func detail(_ source: Block<Float>, scratch: Block<Float>, into result: Block<Float>)
    /// The same with a blur by 1, 2, 1, and one more sample on every side.
    func fineDetail(_ source: Block<Float>, scratch: Block<Float>, into result: Block<Float>)
}
