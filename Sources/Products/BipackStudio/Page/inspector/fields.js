import { store } from "../core/store.js";

/**
 * The inspector's layout: which keys it shows, in what order, and with what control. Which keys a layer has, and their
 * defaults and choices, come from the server.
 */

/** @typedef {import("../core/types.js").Parameter} Parameter */
/** @typedef {import("../core/types.js").KeyTable} KeyTable */
/** @typedef {Omit<Parameter, "default"> & {isPercentage?: boolean}} Field */
/** @typedef {{title: string, parameters: Parameter[], isFolded?: boolean}} Section */

/**
 * @param {string} name A dot leads into an object.
 * @param {string} type Of the control.
 * @param {string} summary
 * @param {Partial<Field>} [more]
 * @returns {Field}
 */
function field(name, type, summary, more = {}) {
  return { name, type, summary, ...more };
}

const TRANSFORM = [
  field("position", "point", "Where its middle is, in pixels or percent."),
  field("scale", "number", "A factor on its size.", { usual: [0, 3] }),
  field("rotation", "number", "Degrees, clockwise.", { usual: [-180, 180] }),
  field("opacity", "number", "From invisible at 0 to solid at 1.", { usual: [0, 1] }),
  field("blendMode", "choice", "How it mixes with what is below.", { label: "Blend" }),
  field("lightWrap", "flag", "What is below lights it just inside its edge."),
  field("motionBlur", "number", "The shutter's angle. 180 is as in a film camera.", { usual: [0, 360] }),
];

const FRAMING = [
  field("fit", "choice", "How it fills its box."),
  field("backdrop", "choice", "What shows where it does not fill its box."),
  field("zoom", "number", "Enlarges the content inside the picture.", { usual: [1, 4] }),
  field("cornerRadius", "length", "Rounds its corners.", { label: "Corners", usual: [0, 200] }),
  ...["left", "top", "right", "bottom"].map((side) => (
    field(`crop.${side}`, "length", "What is cut off that side.", { label: `Crop ${side}`, isPercentage: true })
  )),
];

const TEXT = [
  field("text", "words", "Plain text, in any script."),
  field("font", "line", "A family, or a font file."),
  field("fontSize", "length", "In pixels, or percent of the shorter side.", { label: "Size", usual: [4, 300] }),
  field("weight", "choice", "400 is regular and 700 bold.", { choices: ["300", "400", "500", "700", "900"] }),
  field("color", "color", "Of the letters."),
  field("align", "choice", "How lines stand to each other."),
  field("stroke.width", "length", "An outline around the letters.", { label: "Stroke", usual: [0, 20] }),
  field("background", "color", "A box behind the text."),
  field("padding", "length", "The room between the text and its box."),
];

const CAPTIONS = [
  field("highlight", "flag", "Lights the word that is being spoken."),
  field("maxWords", "time", "The most words that show at once."),
  field("follow", "file", "The clip that it belongs to, whose cuts it then follows.", { kinds: ["video", "audio"] }),
];

const SHAPE = [
  field("shape", "choice", "A line needs points, and a path its data."),
  field("size", "time", "Its width and height, such as 300, 200."),
  field("points", "json", "Those of a line.", {
    example: "[[0, 0], [300, 200]]",
    when: { parameter: "shape", is: "line" },
  }),
  field("d", "line", "SVG path data.", { label: "Path", when: { parameter: "shape", is: "path" } }),
  field("cornerRadius", "length", "Rounds its corners.", { label: "Corners", usual: [0, 200] }),
  field("fill", "color", "Of its inside."),
  field("stroke.color", "color", "Of its outline.", { label: "Stroke" }),
  field("stroke.width", "length", "Of its outline.", { usual: [0, 40] }),
  field("stroke.cap", "choice", "How the ends of the stroke are cut."),
  field("stroke.arrow", "choice", "Which ends have an arrowhead."),
  field("trim.start", "number", "The share of the stroke at which it begins.", { label: "Trim start", usual: [0, 1] }),
  field("trim.end", "number", "The share of the stroke at which it ends.", { label: "Trim end", usual: [0, 1] }),
];

const TIME = [
  field("start", "time", "Seconds from the start of its group."),
  field("duration", "time", "Seconds."),
  field("fadeIn", "number", "Seconds, for picture and sound.", { usual: [0, 3] }),
  field("fadeOut", "number", "Seconds, for picture and sound.", { usual: [0, 3] }),
];

const CLIP_TIME = [
  field("speed", "number", "The pitch is kept, and 0 is a freeze.", { usual: [0.25, 4] }),
  field("reverse", "flag", "Plays it from its last frame to its first."),
  field("loop", "flag", "Repeats it until its end."),
];

const SOUND = [
  field("volume", "number", "A factor on its loudness.", { usual: [0, 2] }),
  field("pan", "number", "From left at -1 to right at 1.", { usual: [-1, 1] }),
  field("loudness", "time", "LUFS that it is brought to before its volume, such as -16."),
  field("audioEffects", "json", "A list of sound effects.", {
    label: "Effects",
    example: JSON.stringify([{ type: "denoise" }]),
  }),
  field("duck", "number", "A factor on its volume while other layers are heard.", { usual: [0, 1] }),
  field("audioTrack", "time", "Which of the file's sound tracks plays: a number from 0, or all.", { label: "Track" }),
];

const MATTE = [
  field("matte.src", "file", "White in it is opaque.", { kinds: ["video", "image"] }),
  field("matte.channel", "choice", "What is read of it."),
  field("matte.invert", "flag", "Black is opaque instead."),
  field("matte.premultiplied", "flag", "The clip was rendered over black.", { label: "Over black" }),
];

const LAYER_MATTE = [
  field("matte.layer", "line", "The id of a layer in the same group."),
  field("matte.channel", "choice", "What is read of it."),
  field("matte.invert", "flag", "It shows where that layer does not."),
];

const PROJECT = [
  field("fps", "time", "Frames a second.", { label: "Frame rate" }),
  field("duration", "time", "Seconds. Left empty, it ends with its last picture."),
  field("background", "color", "The colour under everything. It may be transparent."),
  field("colorSpace", "choice", "HLG and PQ are HDR, which shows tone-mapped here.", { label: "Colour" }),
  field("motionBlur", "number", "The shutter's angle for all layers.", { usual: [0, 360] }),
];

/** @type {Record<string, {title: string, fields: Field[]} | undefined>} What each type shows above its effects. */
const CONTENT = {
  text: { title: "Text", fields: TEXT },
  subtitles: { title: "Captions", fields: [...CAPTIONS, ...TEXT] },
  shape: { title: "Shape", fields: SHAPE },
  color: { title: "Fill", fields: [field("color", "color", "What fills its box.")] },
};

/** The types for which framing is worth a section. */
const FRAMED_TYPES = ["video", "image", "group", "sequence"];

/**
 * @param {Field[]} fields
 * @param {KeyTable} keys
 * @returns {Parameter[]} The fields that are among the keys, in the form of an effect's parameters.
 */
function parametersOf(fields, keys) {
  return fields.flatMap((shown) => {
    const key = keys[shown.name];
    if (!key) return [];
    // One slider sets both axes of a pair.
    const value = shown.type !== "point" && Array.isArray(key.default) ? key.default[0] : key.default;
    return [{ ...shown, ...key, default: shown.isPercentage ? `${value}%` : value }];
  });
}

/**
 * @param {string} type
 * @returns {KeyTable}
 */
function keysOf(type) {
  return store.keys.layers[type] ?? {};
}

/** @returns {Parameter[]} */
export function projectParameters() {
  return parametersOf(PROJECT, store.keys.project);
}

/**
 * @param {string} type
 * @param {boolean} [isLayer] Whether the matte is a layer, and not a file.
 * @returns {Parameter[]}
 */
export function matteParameters(type, isLayer = false) {
  // An adjustment layer takes only a layer as its matte, so its keys are those of that form.
  return isLayer ? parametersOf(LAYER_MATTE, keysOf("adjustment")) : parametersOf(MATTE, keysOf(type));
}

/**
 * @param {string} type
 * @returns {Section[]} Those that stand above the layer's effects.
 */
export function contentSections(type) {
  const content = CONTENT[type];
  return content ? [{ title: content.title, parameters: parametersOf(content.fields, keysOf(type)) }] : [];
}

/**
 * @param {import("../core/types.js").Value} layer
 * @param {boolean} hasSound
 * @returns {Section[]} Those that stand below the layer's effects.
 */
export function generalSections({ type, end }, hasSound) {
  const keys = keysOf(type);
  const times = TIME.map((time) => (time.name === "duration" && end !== undefined ? { ...time, name: "end" } : time));
  const sections = [
    { title: "Transform", parameters: parametersOf(TRANSFORM, keys) },
    { title: "Sound", parameters: parametersOf(hasSound || keys.layers ? SOUND : [], keys) },
    { title: "Time", parameters: parametersOf(keys.speed ? [...times, ...CLIP_TIME] : times, keys) },
    { title: "Framing", parameters: parametersOf(FRAMED_TYPES.includes(type) ? FRAMING : [], keys), isFolded: true },
  ];
  return sections.filter(({ parameters }) => parameters.length > 0);
}
