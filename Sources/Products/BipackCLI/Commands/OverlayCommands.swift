import Bipack
import BipackCore
import BipackEffects
import BipackPlan
import BipackProject

private let chromaKey = BipackEffects.ChromaKey()

private let overlayNote =
    "The background, a video or a picture, sets the size and the rate and covers the canvas; a still one leaves both "
    + "to the clip. The output ends with the shorter clip, and the sound of both is mixed."

extension Option {
    fileprivate static let fit = Option(
        "--fit", "MODE", choices: Fit.names,
        help: "How the clip is laid on the canvas: contain (the default), cover, fill or scaleDown.")
    fileprivate static let lightWrap = Option(
        "--light-wrap", "AMOUNT", help: "From 0 to 1: how much the background lights the subject just inside its edge.")

    fileprivate static let channel = Option(
        "--channel", "NAME", choices: Matte.Channel.names,
        help: "What is read of the matte: luma (the default), red or alpha.")
    fileprivate static let invert = Option("--invert", help: "Black is opaque in the matte, not white.")
    fileprivate static let premultiplied = Option("--premultiplied", help: "The effect was rendered over black.")

    /// `clipBlack` as `--clip-black`.
    fileprivate init(_ parameter: Parameter) {
        let name = parameter.name.map { $0.isUppercase ? "-" + $0.lowercased() : String($0) }.joined()
        let value =
            switch parameter.kind {
            case .number(let range): "\(range.lowerBound.short)…\(range.upperBound.short)"
            case .length, .signedLength: "PIXELS"
            case .point: "[X,Y]"
            case .color: "COLOR"
            case .choice: "NAME"
            case .file: "FILE"
            case .curve, .uniforms, .mask: "JSON"
            }
        self.init(
            "--" + name, value, choices: parameter.choices,
            help: parameter.summary + (parameter.defaultValue.map { " Default: \($0)." } ?? ""))
    }
}

extension Command {
    static let key = Command(
        name: "key", operands: ["FOREGROUND", "BACKGROUND"], summary: "Keys a screen clip over a video or picture.",
        details: "Keys a green or blue screen clip over a background. The screen is found by itself.\n\(overlayNote)",
        options: [
            OptionGroup(
                title: "Key", options: chromaKey.parameters.map(Option.init) + [.lightWrap, .fit, .printProject])
        ] + OptionGroup.export,
        examples: [
            "presenter.mp4 street.mp4 -o keyed.mp4",
            "presenter.mp4 slide.png --color '#00b140' --clip-black 0.2 -o keyed.mp4",
        ]
    ) { call in
        var key: JSON = ["type": .string(chromaKey.name)]
        var names: [String: [String]] = [:]
        for parameter in chromaKey.parameters {
            let option = Option(parameter)
            key[parameter.name] =
                if case .file = parameter.kind { call.text(option).map(JSON.string) } else {
                    try call.json(option, parameter.format)
                }
            names["layers[1].effects[0].\(parameter.name)"] = [call.operands[0], option.name]
        }
        var keys: JSON = ["effects": [key]]
        keys["lightWrap"] = try call.json(.lightWrap, ValueFormat<Double>.number(0...1)).map { ["amount": $0] }
        try call.overlay(call.operands[0], on: call.operands[1], with: keys, names: names)
    }

    static let matte = Command(
        name: "matte", operands: ["EFFECT", "MATTE", "BACKGROUND"],
        summary: "Lays a clip over a background through its matte video.",
        details: "Lays a clip over a background through its matte video, in which white is opaque.\n\(overlayNote)",
        options: [OptionGroup(title: "Matte", options: [.channel, .invert, .premultiplied, .fit, .printProject])]
            + OptionGroup.export,
        examples: ["sparks.mp4 sparks-alpha.mp4 street.mp4 --fit fill -o sparks-on-street.mp4"]
    ) { call in
        var matte: JSON = ["src": .string(call.operands[1])]
        matte["channel"] = try call.json(.channel, ValueFormat<Matte.Channel>.cases)
        matte["invert"] = call.has(.invert) ? .bool(true) : nil
        matte["premultiplied"] = call.has(.premultiplied) ? .bool(true) : nil
        try call.overlay(call.operands[0], on: call.operands[2], with: ["matte": matte])
    }
}

extension Invocation {
    /// - Parameter keys: What the upper layer has beside its file.
    fileprivate func overlay(_ clip: String, on background: String, with keys: JSON, names: [String: [String]] = [:])
        throws
    {
        let fit = try value(.fit, ValueFormat<Fit>.cases) ?? .contain
        try renderOrPrint(names: names) {
            try OverlayProject(clip, on: background, session: session).project(fit: fit, clipKeys: keys)
        }
    }
}
