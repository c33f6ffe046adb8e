import BipackProject

/// What a key's table does not say, and makes its control easier to use: a label, the range of a slider, the forms of an
/// object. A key needs no hint. `Page/core/types.js` explains the words.
enum ControlHints {
    /// - Parameter isParameter: Whether it is one of an effect or a transition, whose names may mean something else.
    static func hint(for path: String, of owner: String, isParameter: Bool = false) -> JSON {
        let own = hints["\(owner):\(path)"] ?? [:]
        return isParameter ? own : (hints[path] ?? [:]).merging(own)
    }

    /// By a key's path, or by its owner and its path.
    static let hints = try! JSON(
        parsing: ##"""
            {
              "id": {"label": "Name"},
              "enabled": {"label": "On"},
              "start": {"needs": "ownStart", "shows": "start"},
              "duration": {"label": "Length", "shows": "length"},
              "fadeIn": {"type": "time", "usual": [0, 3]},
              "fadeOut": {"type": "time", "usual": [0, 3]},
              "speed": {"usual": [0.25, 4], "unit": "×"},
              "src": {"label": "File", "kinds": ["video", "image", "audio"]},
              "subtitles:src": {"kinds": ["subtitles"]},
              "numbered": {"forms": [{"label": "No"}, {"label": "Yes", "value": {"fps": 24}}]},
              "part": {"forms": [{"label": "No"}, {"label": "Yes", "value": {}}]},

              "position": {"unit": "%"},
              "scale": {"type": "number", "usual": [0, 3], "unit": "×"},
              "rotation": {"usual": [-180, 180], "unit": "°"},
              "blendMode": {"label": "Blend"},
              "motionBlur": {"unit": "°"},
              "zoom": {"usual": [1, 4], "unit": "×"},
              "focus": {"type": "vector"},
              "anchor": {"type": "vector"},
              "size": {"default": ["100%", "100%"]},
              "cornerRadius": {"label": "Round corners", "usual": [0, 200]},
              "crop.left": {"default": "0%"},
              "crop.top": {"default": "0%"},
              "crop.right": {"default": "0%"},
              "crop.bottom": {"default": "0%"},
              "lightWrap": {"forms": [{"label": "Off"}, {"label": "On", "value": true}]},
              "corners": {"label": "Perspective", "forms": [{"label": "Off"}, {"label": "On", "value": {
                "topLeft": ["15%", "10%"], "topRight": ["85%", "20%"],
                "bottomRight": ["85%", "80%"], "bottomLeft": ["15%", "90%"]}}]},

              "mask": {"forms": [
                {"label": "None"},
                {"label": "Polygon", "has": "points", "hides": ["points", "center", "radius", "path"],
                 "value": {"points": [["30%", "30%"], ["70%", "30%"], ["70%", "70%"], ["30%", "70%"]]}},
                {"label": "Ellipse", "has": "radius", "hides": ["points", "path"],
                 "value": {"center": ["50%", "50%"], "radius": ["20%", "30%"]}},
                {"label": "SVG path", "has": "path", "hides": ["points", "center", "radius"],
                 "value": {"path": "M0 0 L200 0 L100 160 Z"}}]},
              "mask.feather": {"usual": [0, 100]},
              "matte": {"forms": [
                {"label": "None"},
                {"label": "A file", "has": "src", "asks": "src", "hides": ["layer"], "value": {}},
                {"label": "A layer", "has": "layer", "asks": "layer", "hides": ["src", "premultiplied"], "value": {}}]},
              "adjustment:matte": {"forms": [{"label": "None"}, {"label": "A layer", "asks": "layer", "value": {}}]},
              "matte.src": {"label": "File", "kinds": ["video", "image"]},
              "matte.layer": {"type": "layer"},
              "matte.premultiplied": {"label": "Over black"},

              "text": {"type": "words"},
              "font": {"type": "text"},
              "fontSize": {"label": "Size", "usual": [4, 300]},
              "weight": {"type": "choice", "choices": [300, 400, 500, 700, 900]},
              "lineHeight": {"usual": [0.5, 2], "unit": "×"},
              "letterSpacing": {"usual": [-10, 50]},
              "stroke": {"label": "Outline", "forms": [{"label": "None"}, {"label": "On", "value": {}}]},
              "subtitles:stroke": {"forms": null},
              "stroke.width": {"usual": [0, 40]},
              "reveal": {"forms": [{"label": "None"}, {"label": "On", "value": {}}]},
              "reveal.from": {"label": "Comes from"},
              "reveal.from.scale": {"usual": [0, 3], "unit": "×"},
              "reveal.from.rotation": {"usual": [-180, 180], "unit": "°"},
              "highlight": {"label": "Lit word", "forms": [{"label": "Off"}, {"label": "On", "value": true}]},
              "highlight.scale": {"usual": [1, 1.5], "unit": "×"},
              "highlight.keep": {"label": "Stays lit"},
              "maxWords": {"label": "Words at once"},
              "follow": {"label": "Follows", "kinds": ["video", "audio"]},
              "burn": {"label": "In the picture"},
              "cues": {"newItem": {"text": "Text", "start": 0, "end": 2}},
              "corrections": {"type": "json"},

              "shape": {"choices": ["rectangle", "ellipse"], "when": {"key": "shape", "isOneOf": ["rectangle", "ellipse"]}},
              "points": {"when": {"key": "shape", "isOneOf": ["line"]}, "newItem": ["50%", "50%"]},
              "d": {"label": "Path", "when": {"key": "shape", "isOneOf": ["path"]}},
              "trim": {"label": "Drawn part", "needs": "stroke"},
              "layout": {"forms": [{"label": "None"}, {"label": "On", "value": {}}]},

              "volume": {"usual": [0, 2], "unit": "×"},
              "duck.gain": {"label": "Lowers to", "default": 1, "isRequired": false, "unit": "×"},
              "duck.under": {"type": "json"},
              "loudness": {"usual": [-36, -10]},
              "audioEffects": {"label": "Effects"},
              "audioTrack": {"label": "Track"},

              "project:fps": {"label": "Frame rate", "usual": null, "range": null},
              "project:duration": {"shows": "length"},
              "project:colorSpace": {"label": "Colour space"},
              "project:chapters": {"newItem": {"title": "Chapter", "start": 0}},
              "chapters.start": {"default": 0},
              "effect:start": {"label": "Starts at", "needs": null, "shows": null, "default": 0},
              "effect:duration": {"label": "Lasts", "default": "auto", "shows": null},
              "effect:plate": {"label": "Clean plate"},
              "effect:view": {"needs": "written"},
              "transition:duration": {"shows": "overlap", "usual": [0.1, 3]},
              "transition:part": {"needs": "written"},
              "soundEffect:frequency": {"usual": [20, 8000]}
            }
            """##)

    /// The forms of a key that holds a colour or a gradient.
    static let paint = try! JSON(
        parsing: ##"""
            [
              {"label": "Plain", "value": "#ffffff"},
              {"label": "Gradient", "has": "gradient", "value": {"gradient": "linear", "stops": ["#f2b33d", "#e0457b"]}}
            ]
            """##)
}
