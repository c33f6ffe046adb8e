import BipackCore

/// The default key's error against known alpha, beside FFmpeg's keyers tuned for each plate, and its flicker.
func compareKeys(on runner: Runner) throws {
    printHeader("subject", "screen", "error", "tuned FFmpeg's", "share", "flicker")
    for sitter in Sitter.all {
        let subject = sitter.drawn()
        for isRough in [false, true] {
            var sums = SIMD3<Double>.zero
            for screen in Plate.screens {
                try runner.film(Plate(of: subject, screen: screen, isRough: isRough), crf: isRough ? 21 : 16)
                sums += try [runner.errorOfKey(subject), runner.errorOfPeer(subject), runner.flicker()]
            }
            let means = sums / Double(Plate.screens.count)
            printRow(
                sitter.name, isRough ? "rough" : "even", means.x.hundredths, means.y.hundredths,
                (means.x / means.y).hundredths, means.z.hundredths)
        }
    }
}

extension Runner {
    private static let frameCount = 4

    /// Every frame is a key frame, so that the encoder carries no noise over from the one before.
    fileprivate func film(_ plate: Plate, crf: Int) throws {
        try save((0..<Self.frameCount).flatMap(plate.filmed), as: "plate.rgb")
        let source = "-f rawvideo -pix_fmt rgb24 -s \(Cutout.size.width)x\(Cutout.size.height) -i plate.rgb"
        let bt709 = "-colorspace bt709 -color_primaries bt709 -color_trc bt709"
        try run(peer("\(source) -vf scale=out_color_matrix=bt709,format=yuv420p \(bt709) -g 1 -crf \(crf) plate.mp4"))
    }

    fileprivate func errorOfKey(_ subject: Cutout) throws -> Double {
        let layer = video("plate.mp4", #""effects": [{"type": "chromaKey"}]"#)
        let keys = #""background": "transparent", "#
        try run(rendering("keyed", layers: [layer], keys: keys, options: ["-o", "keyed-%d.png"]))
        return try subject.error(of: rgba("-i keyed-%d.png -frames:v 1"))
    }

    /// The mean change of alpha from one frame to the next, in levels of 255, in the frames of `errorOfKey`.
    fileprivate func flicker() throws -> Double {
        let bytes = try rgba("-i keyed-%d.png")
        let step = 4 * Cutout.size.area
        let changes = stride(from: step + 3, to: bytes.count, by: 4).map { abs(Int(bytes[$0]) - Int(bytes[$0 - step])) }
        return Double(changes.reduce(0, +)) / Double(changes.count)
    }

    /// The least of 48 settings, which are given the screen's mean colour.
    fileprivate func errorOfPeer(_ subject: Cutout) throws -> Double {
        let plain = try rgba("-i plate.mp4 -frames:v 1")
        let bare = subject.pixels.indices.filter { subject.pixels[$0].w == 0 }
        let mean = bare.map { Components(SIMD3(plain[4 * $0..<4 * $0 + 3])) }.reduce(.zero, +) / Double(bare.count)
        let color = Color(rgb: mean / 255)
        let despill = mean.z > mean.y ? ",despill=type=blue:green=0:blue=-1" : ",despill"
        let byChroma = [0.03, 0.06, 0.1].flatMap { near in
            [0.05, 0.1, 0.16, 0.24].map { "chromakey=\(color):\(near):\($0)" }
        }
        let byColor = [0.06, 0.12, 0.2, 0.3].flatMap { near in
            [0.1, 0.2, 0.35].map { "colorkey=\(color):\(near):\($0)" }
        }
        let graphs = (byChroma + byColor).flatMap { [$0, $0 + despill] }
        return try graphs.map { try subject.error(of: rgba("-i plate.mp4 -frames:v 1 -vf \($0)")) }.min() ?? 0
    }

    private func rgba(_ words: String) throws -> [UInt8] {
        try run(peer(words + " -f rawvideo -pix_fmt rgba result.rgba"))
        return try contents(of: "result.rgba")
    }
}
