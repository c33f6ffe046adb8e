/**
 * What the server and the page tell each other. Frames count from the project's start, and maps are keyed by JSON
 * paths such as `layers[1].opacity`.
 *
 * @typedef {any} Value Any JSON of a project file.
 * @typedef {(string | number)[]} Path
 * @typedef {[number, number]} Point
 * @typedef {{start: number, end: number}} Range Of frames, without the end.
 * @typedef {{from?: number, to?: number}} Marks The first frame of a stretch, and the one after its last.
 *
 * @typedef {{isOnMainTrack: true, place?: number} | {isOnMainTrack?: false, frame: number}} Destination
 *
 * @typedef {(
 *   | {name: "addFile", file: string} & Marks & Destination
 *   | {name: "addLayers", layers: Value[], getsDuration?: boolean} & Destination
 *   | {name: "split", layers: Path[], frame: number}
 *   | {name: "trimStart" | "trimEnd", layer: Path, frame: number}
 *   | {name: "roll" | "slip", layer: Path, frames: number}
 *   | {name: "shift", layers: Path[], frames: number}
 *   | {name: "move", layer: Path, parent: Path | "main", place?: number, frame?: number}
 *   | {name: "delete" | "duplicate" | "group", layers: Path[]}
 *   | {name: "ungroup", layer: Path}
 *   | {name: "removeRanges", ranges: Range[]}
 *   | {name: "set" | "addKeyframe", path: Path, value: Value, frame: number}
 *   | {name: "insert", path: Path, value: Value, place?: number}
 *   | {name: "reorder", path: Path, place: number}
 *   | {name: "moveKeyframes", path: Path, frame: number, to: number}
 *   | {name: "easeKeyframes", path: Path, frame: number, easing: Value}
 *   | {name: "removeKeyframes", path: Path, frame: number}
 *   | {name: "fitToCanvas", layers: Path[], mode: string}
 *   | {name: "correct", layers: Path[], time: Value, word: string, text: string}
 * )} Operation One of the library's edits. `Editing/Operations` in Swift says what each does.
 *
 * @typedef {object} Source The stretch of its file that a clip plays, in the file's seconds.
 * @property {number} start
 * @property {number} end
 * @property {number} length Of the whole file.
 * @property {number} skipped How much of the stretch counts as played at the clip's start.
 * @property {boolean} loops
 * @property {boolean} isReversed
 *
 * @typedef {object} Span
 * @property {number} start
 * @property {number} end
 * @property {Source | null} source
 * @property {number} speed At its start.
 * @property {number[] | null} distances For a speed ramp: the file's seconds played, at even steps through the layer.
 * @property {boolean} hasSound
 * @property {number} [overlap] The frames of its transition.
 * @property {Point} [fadeIn] Its first frame and its end.
 * @property {Point} [fadeOut]
 * @property {number} [earliest] Where its file would begin, if that sets a limit.
 * @property {number} [latest]
 * @property {number[]} [gains] For an animated volume: its values at even steps through the layer.
 *
 * @typedef {object} Project
 * @property {number} serial Counts the reports.
 * @property {number} revision Counts the versions of the document and of its files.
 * @property {number} filesRevision The revision at which it was opened, or one of its files last changed.
 * @property {string} name
 * @property {Value} document
 * @property {number | null} mainTrack Its place among the layers. It may be one clip that is in no sequence yet.
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {boolean} hasEdits
 * @property {boolean} hasFile
 * @property {boolean} hasConflict
 * @property {string | null} trouble
 * @property {Point} size
 * @property {number} fps
 * @property {number} frameCount
 * @property {boolean} hasDuration
 * @property {boolean} hasSound
 * @property {Record<string, Span | undefined>} spans Of the enabled layers.
 * @property {Record<string, string | undefined>} canvasFits Of the pictures that are not placed by hand.
 * @property {Record<string, number[] | undefined>} keyframes
 * @property {Record<string, Value>} found What each `auto` turned out to be.
 * @property {Record<string, Control[] | undefined>} uniforms By the file of each shader.
 *
 * @typedef {number[][]} Matrix The three rows of a perspective map.
 *
 * @typedef {object} Placement
 * @property {string} path
 * @property {Point[]} corners
 * @property {Point} pivot
 * @property {Point} position
 * @property {Point} canvas Of the layer's group.
 * @property {Point} origin Of that canvas, in the project's.
 * @property {[Point, Point]} axes Of that canvas, in the project's.
 * @property {Point} sourceSize
 * @property {Point} sourceOrigin Where the coordinates of a line or a path put its box.
 * @property {Matrix} fromSource To the project's canvas.
 * @property {Matrix} toSource
 *
 * @typedef {{index: number, values: Record<string, Value>, placements: Placement[], isProxy?: boolean}} Frame
 * @typedef {{name: string, kind: string, isExport?: boolean, version?: string}} FileEntry
 * @typedef {FileEntry & {size: Point, fps: number, frameCount: number, hasDuration: boolean}} OpenFile
 *
 * @typedef {object} Control How one key is edited. Only its name, type and summary are always there.
 * @property {string} name
 * @property {string} type One of `CONTROLS` in `inspector/controls.js`, or of the parts in `inspector/parts.js`.
 * @property {string} summary
 * @property {string} [label]
 * @property {Value} [default]
 * @property {boolean} [isRequired]
 * @property {boolean} [animatable]
 * @property {Point} [range] Of the numbers that it takes.
 * @property {Point} [usual] The range of its slider.
 * @property {string} [unit]
 * @property {Value[]} [choices]
 * @property {string[]} [kinds] Of the files that are offered.
 * @property {{key: string, isOneOf: Value[]}} [when] It shows only while a key beside it has one of some values.
 * @property {string} [needs] It shows only if the layer has an `ownStart`, it is `written`, or that other key is.
 * @property {"start" | "length" | "overlap"} [shows] What of the layer's span stands for it while it is not given.
 * @property {Control[]} [members] Of an object.
 * @property {string} [shorthand] The member whose value may stand for the whole object.
 * @property {Form[]} [forms] Of an object that may be left out, or be of several kinds.
 * @property {Control} [item] Of a list.
 * @property {Value} [newItem]
 *
 * @typedef {object} Form
 * @property {string} label
 * @property {Value} [value] What choosing it sets. Without one, the key is left out.
 * @property {string} [has] The member by which it is known.
 * @property {string} [asks] A member that the user must choose first.
 * @property {string[]} [hides] The members that have no control in it.
 *
 * @typedef {{title: string, isFolded: boolean, isContent: boolean, note: string, controls: Control[]}} Section
 * @typedef {{name: string, summary: string, controls: Control[], first?: Value}} Entry An effect or a transition.
 * @typedef {{group: string, name: string, icon: string, getsDuration?: boolean, layer: Value}} Element
 *
 * @typedef {object} Catalogue
 * @property {Section[]} project
 * @property {Record<string, Section[] | undefined>} layers
 * @property {Entry[]} effects
 * @property {Entry[]} transitions
 * @property {Entry[]} soundEffects
 * @property {string[]} easings
 * @property {{name: string, size: Point}[]} canvases
 * @property {{name: string, summary: string}[]} canvasFits
 * @property {{name: string, title: string, summary: string}[]} exports
 * @property {Element[]} elements
 *
 * @typedef {Range & {word: string, time: Value, correction?: string, beginsCue?: boolean}} Word
 * @typedef {{src: string | null, layers: string[], words: Word[]}} Transcript
 * @typedef {{revision: number, ranges: Range[], reason: string | null}} Copying What an export would copy.
 *
 * @typedef {object} ExportJob
 * @property {"running" | "done" | "cancelled" | "failed"} phase
 * @property {string} name
 * @property {number} revision Of the project that it was made from.
 * @property {number} fraction
 * @property {number} [elapsed]
 * @property {number} bytes
 * @property {number} copied Frames, like the next two.
 * @property {number} cached
 * @property {number} encoded
 * @property {"copied" | "encoded" | null} sound
 * @property {string | null} reason Why nothing was copied.
 * @property {string[]} warnings
 * @property {string} error
 */
export {};
