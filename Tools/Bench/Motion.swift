import BipackCore

/// Reversing beside playing forwards and beside FFmpeg, and motion graphics over 150 frames of 1080p.
func timeMotion(on runner: Runner) throws {
    try runner.make([
        (
            "gop-250.mp4",
            "-i scene-long.mp4 -frames:v 500 -preset veryfast -crf 20 -maxrate 5M -bufsize 5M -g 250 -sc_threshold 0"
        ),
        ("gop-250-long.mp4", "-stream_loop 3 -i gop-250.mp4 -c copy"),
    ])
    try timeReversing(on: runner)
    try timeGraphics(on: runner)
}

private func timeReversing(on runner: Runner) throws {
    printHeader(
        "GOPs of 250", "forwards, s", "reversed, s", "times as long", "reversed, MB", "FFmpeg's reverse, s", "MB")
    // FFmpeg holds the whole clip in memory, so it is given only the short one.
    for (name, file, racesPeer) in [("500 frames", "gop-250.mp4", true), ("2,000 frames", "gop-250-long.mp4", false)] {
        let commands = try [
            runner.rendering("forwards", layers: [video(file)]),
            runner.rendering("reversed", layers: [video(file, #""reverse": true"#)]),
        ]
        let peer = racesPeer ? [runner.peer("-i \(file) -vf reverse -f yuv4mpegpipe -")] : []
        let results = try runner.timeInTurn(commands + peer, rounds: 3)
        let theirs = results.dropFirst(2).first
        printRow(
            name, results[0].seconds.hundredths, results[1].seconds.hundredths,
            (results[1].seconds / results[0].seconds).hundredths,
            results[1].megabytes.whole, theirs?.seconds.hundredths ?? "", theirs?.megabytes.whole ?? "")
    }
}

private func timeGraphics(on runner: Runner) throws {
    let keys = #""width": 1920, "height": 1080, "fps": 30, "duration": 5, "#
    printHeader("over a video", "frames a second", "times FFmpeg decoding that video")
    let renderings = try graphics.enumerated().map {
        try runner.rendering("motion-\($0)", layers: [video("scene.mp4")] + $1.layers, keys: keys)
    }
    let results = try runner.timeInTurn([runner.decoding(["scene.mp4"])] + renderings, rounds: 3)
    for (graphic, result) in zip(graphics, results.dropFirst()) {
        printRow(graphic.name, (150 / result.seconds).whole, (result.seconds / results[0].seconds).hundredths)
    }
}

private var graphics: [(name: String, layers: [String])] {
    let corners = """
        "corners": {"topLeft": {"from": [260, 200], "to": [120, 60]}, "topRight": [1750, 40], \
        "bottomRight": [1800, 1040], "bottomLeft": {"from": [260, 860], "to": [120, 1000]}}
        """
    let window =
        #"{"type": "shape", "shape": "ellipse", "id": "window", "size": [1000, 1000], "position": {"from": [500, 540], "to": [1420, 540]}}"#
    let title = { (keys: String) in
        #"{"type": "text", "text": "FASTER STILL", "fontSize": 190, "weight": 700, \#(keys)}"#
    }
    let flying = #""position": {"from": [0, 400], "to": [1920, 680], "duration": 0.5, "repeat": "pingPong"}"#
    // It has an animation, which is over before the first frame.
    let resting = #""position": {"from": [0, 540], "to": [960, 540], "duration": 0}"#
    return [
        ("fifty animated shapes", (0..<50).map(animatedShape)),
        ("a video in perspective", [video("screen.mp4", corners)]),
        ("a video through a moving matte", [video("screen.mp4", #""matte": {"layer": "window"}"#), window]),
        ("a title at 130 pixels a frame, with motion blur", [title(flying + #", "motionBlur": 180"#)]),
        ("a title at rest, with motion blur", [title(resting + #", "motionBlur": 180"#)]),
        ("the same without it", [title(resting)]),
    ]
}

/// Each moves, and changes in one more way. Three of five are drawn again for every frame.
private func animatedShape(_ index: Int) -> String {
    let point = { (seed: Int) in
        "[\(Int(1920 * hashedRandom(index, seed))), \(Int(1080 * hashedRandom(index, seed + 1)))]"
    }
    let swing = #""duration": 1.3, "easing": "easeInOut", "repeat": "pingPong""#
    let paint = #""hsl(\#(index * 37), 80%, 60%)""#
    let kinds = [
        #""ellipse", "size": {"from": [80, 80], "to": [300, 300], \#(swing)}, "fill": \#(paint)"#,
        #""ellipse", "size": [260, 260], "stroke": {"color": \#(paint), "width": 14}, "trim": {"end": {"from": 0.1, "to": 1, \#(swing)}}"#,
        #""rectangle", "size": [240, 160], "cornerRadius": 24, "fill": {"gradient": "linear", "stops": ["white", \#(paint)]}, "rotation": {"from": 0, "to": 360}"#,
        #""path", "d": "M0 200C100 0 300 0 400 200", "stroke": {"width": 10, "arrow": "end", "dash": [30, 14]}, "trim": {"end": {"from": 0.1, "to": 1, \#(swing)}}"#,
        #""path", "d": "M100 0L159 181L5 69H195L41 181Z", "fill": \#(paint), "scale": {"from": 0.6, "to": 1.4, \#(swing)}"#,
    ]
    return #"{"type": "shape", "shape": \#(kinds[index % 5]), "position": {"from": \#(point(0)), "to": \#(point(2))}}"#
}
