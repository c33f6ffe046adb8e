import BipackCore
import BipackEffects
import BipackProject

/// All that the page offers, and the controls of each thing. None of it depends on the project.
enum StudioCatalogue {
    static let json: JSON = [
        "project": InspectorLayout.sections(of: nil),
        "layers": .object(Layer.Kind.allCases.map { JSON.Member($0.rawValue, InspectorLayout.sections(of: $0)) }),
        "effects": .array(effectCatalogue.map { Control.of($0, commonKeys: EffectUse.commonKeys, owner: "effect") }),
        "transitions": .array(
            transitionCatalogue.map { Control.of($0, commonKeys: TransitionUse.commonKeys, owner: "transition") }),
        "soundEffects": .array(soundEffects), "easings": .array(Easing.named.map { .string($0.name) }),
        "canvases": canvases, "exports": .array(ExportPreset.allCases.map(\.json)), "elements": elements,
        "canvasFits": .array(
            CanvasFit.allCases.map { ["name": .string($0.rawValue), "summary": .string($0.summary)] }),
    ]

    private static let canvases: JSON = .array(
        [("16:9", 1920, 1080), ("9:16", 1080, 1920), ("1:1", 1080, 1080), ("4:5", 1080, 1350)].map {
            ["name": .string($0), "size": [JSON($1), JSON($2)]]
        })

    /// What a new sound effect gets for the keys that have no default.
    private static let firstSoundKeys: [String: JSON] = [
        "highpass": ["frequency": JSON(100)], "lowpass": ["frequency": JSON(6000)],
        "equalizer": ["frequency": JSON(1000), "gain": JSON(0)],
    ]

    private static var soundEffects: [JSON] {
        SoundEffect.kinds.map { name, keys in
            [
                "name": .string(name), "first": (["type": .string(name)] as JSON).merging(firstSoundKeys[name] ?? [:]),
                "controls": .array(keys.map { Control.of($0, owner: "soundEffect") }),
            ]
        }
    }

    /// The layers that need no file. One that `getsDuration` lasts a few seconds, and any other until the film ends.
    private static let elements = try! JSON(
        parsing: ##"""
            [
              {"group": "Text", "name": "Title", "icon": "text", "getsDuration": true, "layer": {
                "type": "text", "text": "Your title", "fontSize": "10%", "weight": 700, "stroke": {}}},
              {"group": "Text", "name": "Lower third", "icon": "lowerThird", "getsDuration": true, "layer": {
                "type": "text", "text": "Name\nWhat they do", "fontSize": "5%", "weight": 700, "align": "left",
                "background": "#14161ce0", "padding": ["2%", "2%"], "cornerRadius": "10%",
                "position": "bottomLeft", "margin": ["5%", "10%"], "fadeIn": 0.3, "fadeOut": 0.3,
                "offset": {"keyframes": [
                  {"time": 0, "value": ["-60%", 0], "easing": "easeOut"}, {"time": 0.6, "value": [0, 0]}]}}},
              {"group": "Text", "name": "Word by word", "icon": "reveal", "getsDuration": true, "layer": {
                "type": "text", "text": "One word at a time", "fontSize": "9%", "weight": 700, "stroke": {},
                "reveal": {"stagger": 0.15, "from": {"opacity": 0, "offset": [0, "40%"]}}}},

              {"group": "Shapes", "name": "Arrow", "icon": "arrow", "getsDuration": true, "layer": {
                "type": "shape", "shape": "line", "points": [["35%", "65%"], ["50%", "50%"]],
                "stroke": {"color": "#ff3b30", "width": "1.2%", "cap": "round", "arrow": "end"}}},
              {"group": "Shapes", "name": "Rectangle", "icon": "rectangle", "getsDuration": true, "layer": {
                "type": "shape", "shape": "rectangle", "size": ["30%", "30%"], "fill": "#ffffff"}},
              {"group": "Shapes", "name": "Ring", "icon": "ellipse", "getsDuration": true, "layer": {
                "type": "shape", "shape": "ellipse", "size": ["auto", "30%"],
                "stroke": {"color": "#ff3b30", "width": "0.8%"}}},
              {"group": "Shapes", "name": "Colour", "icon": "color", "getsDuration": true, "layer": {
                "type": "color", "color": "#20305a"}},

              {"group": "On what lies below", "name": "Blurred region", "icon": "blur", "layer": {
                "type": "adjustment", "effects": [{"type": "blur", "radius": "2%"}],
                "mask": {"points": [["35%", "35%"], ["65%", "35%"], ["65%", "65%"], ["35%", "65%"]]}}},
              {"group": "On what lies below", "name": "Pixelated region", "icon": "pixels", "layer": {
                "type": "adjustment", "effects": [{"type": "pixelate"}],
                "mask": {"center": ["50%", "50%"], "radius": ["10%", "20%"]}}},
              {"group": "On what lies below", "name": "Zoom in", "icon": "zoom", "getsDuration": true, "layer": {
                "type": "adjustment", "effects": [{"type": "magnify", "zoom": {"keyframes": [
                  {"time": 0, "value": 1, "easing": "easeInOut"}, {"time": "20%", "value": 2},
                  {"time": "80%", "value": 2, "easing": "easeInOut"}, {"time": "end", "value": 1}]}}]}},
              {"group": "On what lies below", "name": "Adjustment", "icon": "adjustment", "layer": {"type": "adjustment"}}
            ]
            """##)
}
