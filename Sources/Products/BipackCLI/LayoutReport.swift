import Bipack
import BipackCore
import BipackProject

/// What `bipack layout` prints.
extension ProjectLayout {
    var json: JSON {
        [
            "width": JSON(info.width), "height": JSON(info.height), "fps": JSON(info.frameRate),
            "duration": info.duration.map { JSON($0) } ?? .null, "layers": .array(layers.map(\.json)),
        ]
    }

    var table: String {
        let rows =
            [["path", "id", "type", "start", "end", "left", "top", "width", "height", "fontSize"]] + layers.map(\.cells)
        let widths = rows[0].indices.map { column in rows.map { $0[column].count }.max() ?? 0 }
        let lines = rows.map { row in
            zip(row, widths).map { $0 + String(repeating: " ", count: $1 - $0.count) }.joined(separator: "  ").trimmed
        }
        return info.timeline.summary + "\n" + lines.joined(separator: "\n")
    }
}

extension ProjectLayout.Entry {
    private var sides: [Double]? { box.map { [$0.left, $0.top, $0.width, $0.height] } }

    fileprivate var json: JSON {
        [
            "path": .string(path), "id": id.map(JSON.string) ?? .null, "type": .string(type), "start": JSON(start),
            "end": JSON(end), "box": sides.map { .array($0.map(\.json)) } ?? .null, "fontSize": fontSize?.json ?? .null,
        ]
    }

    fileprivate var cells: [String] {
        [path, id?.withVisibleControls ?? "-", type, start.short, end.short]
            + (sides?.map(\.short) ?? ["-", "-", "-", "-"]) + [fontSize?.short ?? "-"]
    }
}

extension Timeline {
    /// Its size, rate and length.
    var summary: String {
        let length = hasDuration ? "\(frameCount) frames, \(duration.double.short) s" : "no duration (one picture)"
        return "\(size), \(rate.perSecond.double.short) fps, \(length)"
    }
}
