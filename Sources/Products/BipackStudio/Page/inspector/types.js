/**
 * @typedef {import("../core/types.js").Path} Path
 * @typedef {import("../core/types.js").Value} Value
 * @typedef {import("../core/types.js").Control} Control
 *
 * @typedef {{node: HTMLElement, refresh: () => void}} Part A piece of the inspector, and how it is kept current.
 *
 * @typedef {object} Slot One key, and where it is in the project.
 * @property {Control} control
 * @property {Path[]} paths One for each selected layer. The first is shown, and all are written.
 * @property {string} label Tells it from every other control, as in "Outline width".
 * @property {string} [title] What stands beside it, where the rest of its label is above.
 * @property {Path} [plain] Where it is read while its object is written as this one value.
 * @property {Control[]} [siblings]
 *
 * @typedef {object} Binding What an input knows of its key.
 * @property {Control} control
 * @property {Path} path
 * @property {string} label
 * @property {() => Value} read What it is just now, even if that is only its default.
 * @property {(value: Value, options?: WriteOptions) => Promise<void>} write Undefined leaves it to its default.
 * @property {(change: (old: Value, path: Path) => Value, options?: WriteOptions) => Promise<void>} writeEach
 *   The same for a value that depends on what each selected layer has.
 *
 * @typedef {object} WriteOptions
 * @property {string} [gesture]
 * @property {number} [frame] Where the playhead was when the user began. Otherwise where it is.
 * @property {number} [axis] If the value is only that part of a point.
 *
 * @typedef {{nodes: Node[], show: (value: Value, isGiven: boolean) => void}} Input
 */
export {};
