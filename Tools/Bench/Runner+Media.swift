import BipackCore
import Glibc

extension Runner {
    /// 150 frames of 1080p each, from the demo's drawings. What exists already is left alone.
    func makeMedia() throws {
        let bt709 = "-colorspace bt709 -color_primaries bt709 -color_trc bt709"
        let clip = { (source: String, filters: String) in
            "-stream_loop 1 -i ../\(source) -vf \(filters),setsar=1 -frames:v 150 -an -preset veryfast -crf 20 -g 60"
        }
        // Synthetic clips decode far faster than footage. Texture and a moving camera make them cost about the same.
        let filmed = "scale=1100:620,noise=alls=40,zoompan=z=1.2:x=on:y=on/3:d=1:s=1920x1080:fps=30,noise=alls=3:allf=t"
        let hlg = "-pix_fmt yuv420p10le -colorspace bt2020nc -color_primaries bt2020 -color_trc arib-std-b67"
        let recipes = [
            ("scene.mp4", "\(clip("hills.mp4", filmed)) -maxrate 5M -bufsize 5M \(bt709)"),
            ("screen.mp4", "\(clip("presenter.mp4", "scale=1920:1080")) \(bt709)"),
            ("sparks.mp4", "\(clip("sparks.mp4", "scale=1920:1080")) \(bt709)"),
            ("matte.mp4", "\(clip("sparks-matte.mp4", "scale=1920:1080")) \(bt709)"),
            ("scene-4k.mp4", "-i scene.mp4 -vf scale=3840:2160 -preset veryfast -crf 25 -g 60 \(bt709)"),
            ("screen-4k.mp4", "-i screen.mp4 -vf scale=3840:2160 -preset veryfast -crf 25 -g 60 \(bt709)"),
            ("scene-long.mp4", "-stream_loop 9 -i scene.mp4 -c copy"),
            ("screen-long.mp4", "-stream_loop 9 -i screen.mp4 -c copy"),
            ("film.mp4", "-stream_loop 35 -i scene.mp4 -stream_loop -1 -i ../music.m4a -t 180 -c copy"),
            ("hlg.mov", "-i scene.mp4 -c:v libx265 -x265-params log-level=none -preset veryfast -b:v 9M \(hlg)"),
            ("photo.jpg", "-i ../noon.jpg -vf scale=4000:3000,setsar=1,noise=alls=12 -pix_fmt yuvj420p -q:v 3"),
            ("sticker.png", "-i ../star.gif -vf crop=160:160,scale=400:260,setsar=1,format=rgba -frames:v 1"),
        ]
        try make(recipes)
        try makePhoneClip()
        let entries = ColorTable.Lattice.points(size: 33).map {
            "\($0.x.squareRoot()) \($0.y * 0.9 + $0.z * 0.1) \($0.z * $0.z)"
        }
        try save((["LUT_3D_SIZE 33"] + entries).joined(separator: "\n") + "\n", as: "look.cube")
    }

    /// Makes the files that do not exist yet, each from the words of an FFmpeg call.
    func make(_ recipes: [(name: String, words: String)]) throws {
        for (name, words) in recipes where FileStatus(of: name) == nil {
            print("Making \(name)")
            // Always the system's own, since FFmpeg's versions make different files.
            try run(["ffmpeg"] + peer("\(words) unfinished-\(name)").dropFirst())
            rename("unfinished-" + name, name)
        }
    }

    private func makePhoneClip() throws {
        let ways = ["-display_rotation 90 -i hlg.mov", "-i hlg.mov -metadata:s:v rotate=90"]
        // FFmpeg 6 has the first way in place of the second.
        let knowsFirst = (try? run(["sh", "-c", "ffmpeg -v quiet -h full | grep -q display_rotation"])) != nil
        try run(["ffmpeg"] + peer("\(ways[knowsFirst ? 0 : 1]) -c copy phone.mov").dropFirst())
    }
}
