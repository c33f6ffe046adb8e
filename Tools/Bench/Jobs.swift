/// One job, as Bipack's layers and as the fastest filter graph that was found for FFmpeg.
struct Job {
    let name: String
    let layers: [String]
    let inputs: [String]
    let graph: String
    /// The project's own, each followed by a comma.
    var keys = ""

    var clips: [String] { inputs.filter { $0.hasSuffix(".mp4") } }

    static let matte = Job(
        name: "matte", layers: [video("scene.mp4"), video("sparks.mp4", #""matte": {"src": "matte.mp4"}"#)],
        inputs: ["scene.mp4", "sparks.mp4", "matte.mp4"], graph: "[1][2]alphamerge[k];[0][k]overlay")
    static let key = keying()
    static let lut = filtering("lut", #""src": "look.cube""#, graph: "lut3d=look.cube")
    static let blur = filtering("blur", #""radius": 20"#, graph: "gblur=sigma=20")
    static let inset = Job(
        name: "inset",
        layers: [
            video("scene.mp4"), video("screen.mp4", #""size": [640, 360], "position": "topRight", "margin": 40"#),
        ],
        inputs: ["scene.mp4", "screen.mp4"], graph: "[1]scale=640:360[p];[0][p]overlay=1240:40")

    static let turn = Job(
        name: "turn", layers: [video("scene.mp4", #""rotation": {"from": 0, "to": 30}"#)], inputs: ["scene.mp4"],
        graph: "rotate=t*PI/30")

    /// A softened key with a border and a shadow.
    static var presenter: Job {
        let effects = [
            #"{"type": "chromaKey", "choke": 1, "feather": 1}"#, #"{"type": "border", "width": 6}"#,
            #"{"type": "shadow", "radius": 16}"#,
        ]
        let graph = [
            "[1]colorkey=0x30b050:0.2:0.08,despill,format=yuva420p,erosion=threshold0=0:threshold1=0:threshold2=0",
            ",gblur=sigma=1:planes=8,split[subject][shape];",
            "[shape]gblur=sigma=3:planes=8,lutyuv=y=235:u=128:v=128:a=val*16,split[border][outline];",
            "[outline]lutyuv=y=16:a=val/2,gblur=sigma=16:planes=8[shadow];",
            "[0][shadow]overlay=y=8[low];[low][border]overlay[high];[high][subject]overlay",
        ]
        return Job(
            name: "presenter",
            layers: [video("scene.mp4"), video("screen.mp4", #""effects": [\#(effects.joined(separator: ", "))]"#)],
            inputs: ["scene.mp4", "screen.mp4"], graph: graph.joined())
    }

    /// A wide clip on a 9:16 canvas, over its own blurred and darkened copy.
    static var short: Job {
        let effects = #""effects": [{"type": "blur", "radius": 40}, {"type": "colorAdjust", "brightness": -0.1}]"#
        let graph =
            "split[back][front];[back]crop=608:1080,gblur=sigma=22,eq=brightness=-0.1,scale=1080:1920,setsar=1[low];"
            + "[front]scale=1080:608[high];[low][high]overlay=y=656"
        return Job(
            name: "short", layers: [video("scene.mp4", #""fit": "cover""#, effects), video("scene.mp4")],
            inputs: ["scene.mp4"], graph: graph, keys: #""width": 1080, "height": 1920, "#)
    }

    static var all: [Job] { [matte, key, stickers, lut, blur, inset, presenter, short, turn] }

    /// Eight of them, each fading in, drifting and turning at its own speed.
    static var stickers: Job {
        var layers = [video("scene.mp4")]
        var graph = "[1]format=rgba,loop=-1:1,setpts=N/30/TB,split=8\((0..<8).map { "[s\($0)]" }.joined());[0]null"
        for index in 0..<8 {
            let x = 240 + index % 4 * 450
            let y = 280 + index / 4 * 500
            let degrees = 150 + 60 * index
            layers.append(
                #"{"type": "image", "src": "sticker.png", "fadeIn": 2, "rotation": {"from": 0, "to": \#(degrees)},"#
                    + #" "position": {"from": [\#(x), \#(y)], "to": [\#(x + 50), \#(y)]}}"#)
            graph +=
                "[o\(index)];[s\(index)]rotate=t*\(degrees)/5*PI/180:ow=478:oh=478:c=none,fade=in:d=2:alpha=1[r\(index)];"
                + "[o\(index)][r\(index)]overlay=\(x - 239)+10*t:\(y - 239):shortest=1"
        }
        return Job(name: "stickers", layers: layers, inputs: ["scene.mp4", "sticker.png"], graph: graph)
    }

    /// - Parameter variant: What the names of the clips end in.
    static func keying(_ variant: String = "") -> Job {
        let scene = "scene\(variant).mp4"
        let screen = "screen\(variant).mp4"
        return Job(
            name: "key" + variant, layers: [video(scene), video(screen, #""effects": [{"type": "chromaKey"}]"#)],
            inputs: [scene, screen], graph: "[1]colorkey=0x30b050:0.2:0.08,despill[k];[0][k]overlay")
    }

    private static func filtering(_ effect: String, _ keys: String, graph: String) -> Job {
        let layer = video("scene.mp4", #""effects": [{"type": "\#(effect)", \#(keys)}]"#)
        return Job(name: effect, layers: [layer], inputs: ["scene.mp4"], graph: graph)
    }
}

func compareJobs(on runner: Runner) throws {
    printHeader("job", "seconds", "MB", "× decoding alone", "× as fast as FFmpeg")
    for job in Job.all {
        let inputs = job.inputs.map { "-i \($0)" }.joined(separator: " ")
        let best = try runner.timeInTurn([
            runner.rendering(job.name, layers: job.layers, keys: job.keys), runner.decoding(job.clips),
            runner.peer("\(inputs) -filter_complex \(job.graph) -pix_fmt yuv420p -f yuv4mpegpipe -"),
        ])
        let ours = best[0].seconds
        let floor = best[1].seconds
        let peer = best[2].seconds
        printRow(
            job.name, ours.hundredths, best[0].megabytes.whole, (ours / floor).hundredths, (peer / ours).hundredths)
    }
}

/// Beside the least that FFmpeg could do: encode the background with the same settings, and decode the other clips.
func compareExports(on runner: Runner) throws {
    printHeader("H.264 export", "seconds", "× transcoding the background and decoding the rest")
    for job in [Job.matte, .key] {
        let commands = try [
            runner.rendering(job.name, layers: job.layers, options: ["-o", "out.mp4"]),
            runner.peer("-i \(job.clips[0]) -c:v libx264 -crf 20 -preset medium out.mp4"),
            runner.decoding(Array(job.clips.dropFirst())),
        ]
        let seconds = try runner.timeInTurn(commands, rounds: 2).map(\.seconds)
        printRow(job.name, seconds[0].hundredths, (seconds[0] / (seconds[1] + seconds[2])).hundredths)
    }
}

func compareRenderers(on runner: Runner) throws {
    printHeader("job", "frames a second with gl", "with cpu")
    for job in Job.all {
        let call = try runner.rendering(job.name, layers: job.layers, keys: job.keys) + ["--progress", "none"]
        let best = try runner.timeInTurn([call + ["--renderer", "gl"], call], rounds: 1)
        printRow(job.name, (150 / best[0].seconds).hundredths, (150 / best[1].seconds).whole)
    }
}
