/** The keys of layers and of the project, in the form of the effect catalogue, so that the same controls serve. */

/** @typedef {import("../core/types.js").Parameter} Parameter */
/** @typedef {{title: string, parameters: Parameter[], isFolded?: boolean}} Section */

/**
 * @param {string} name A dot leads into an object.
 * @param {string} type
 * @param {import("../core/types.js").Value} usual Its default.
 * @param {string} summary
 * @param {Partial<Parameter>} [more]
 * @returns {Parameter}
 */
function field(name, type, usual, summary, more = {}) {
  return { name, type, default: usual, summary, ...more };
}

/**
 * @param {number} least
 * @param {number} most
 * @returns {Partial<Parameter>}
 */
const moving = (least, most) => ({ usual: [least, most], animatable: true });

const BLEND_MODES = ["normal", "multiply", "screen", "overlay", "darken", "lighten", "difference", "softLight", "add"];
const OPACITY = field("opacity", "number", 1, "From invisible at 0 to solid at 1.", moving(0, 1));

const TRANSFORM = [
  field("position", "point", "center", "Where its middle is, in pixels or percent.", { animatable: true }),
  field("scale", "number", 1, "A factor on its size.", moving(0, 3)),
  field("rotation", "number", 0, "Degrees, clockwise.", moving(-180, 180)),
  OPACITY,
  field("blendMode", "choice", "normal", "How it mixes with what is below.", { label: "Blend", choices: BLEND_MODES }),
];

const FRAMING = [
  field("fit", "choice", "contain", "How it fills its box.", { choices: ["contain", "cover", "fill", "scaleDown"] }),
  field("zoom", "number", 1, "Enlarges the content inside the picture.", moving(1, 4)),
  field("cornerRadius", "length", 0, "Rounds its corners.", { label: "Corners", ...moving(0, 200) }),
  ...["left", "top", "right", "bottom"].map((side) => (
    field(`crop.${side}`, "length", "0%", "What is cut off that side.", { label: `Crop ${side}` })
  )),
];

const TEXT_STYLE = [
  field("font", "line", "sans-serif", "A family, or a font file."),
  field("fontSize", "length", "5%", "In pixels, or percent of the shorter side.", { label: "Size", usual: [4, 300] }),
  field("weight", "choice", 400, "400 is regular and 700 bold.", { choices: ["300", "400", "500", "700", "900"] }),
  field("color", "color", "white", "Of the letters."),
  field("align", "choice", "center", "How lines stand to each other.", { choices: ["left", "center", "right"] }),
  field("stroke.width", "length", "auto", "An outline around the letters.", { label: "Stroke", usual: [0, 20] }),
  field("background", "color", "transparent", "A box behind the text."),
  field("padding", "length", 0, "The room between the text and its box."),
];

const TIME = [
  field("start", "time", 0, "Seconds from the start of its group."),
  field("duration", "time", "auto", "Seconds."),
  field("fadeIn", "number", 0, "Seconds, for picture and sound.", { usual: [0, 3] }),
  field("fadeOut", "number", 0, "Seconds, for picture and sound.", { usual: [0, 3] }),
];

const CLIP_TIME = [
  field("speed", "number", 1, "The pitch is kept.", { usual: [0.25, 4] }),
  field("loop", "flag", false, "Repeats it until its end."),
];

const SOUND = [
  field("volume", "number", 1, "A factor on its loudness.", moving(0, 2)),
  field("duck", "number", 1, "A factor on its volume while other layers are heard.", { usual: [0, 1] }),
];

/** @type {Section} */
export const MATTE = {
  title: "Matte",
  parameters: [
    field("matte.src", "file", null, "White in it is opaque.", { kinds: ["video", "image"] }),
    field("matte.channel", "choice", "luma", "What is read of it.", { choices: ["luma", "red", "alpha"] }),
    field("matte.invert", "flag", false, "Black is opaque instead."),
    field("matte.premultiplied", "flag", false, "The clip was rendered over black.", { label: "Over black" }),
  ],
};

export const PROJECT = [
  field("fps", "time", "auto", "Frames a second.", { label: "Frame rate" }),
  field("duration", "time", "auto", "Seconds. Left empty, it ends with its last picture."),
  field("background", "color", "#000000", "The colour under everything. It may be transparent."),
];

/**
 * @param {string} type
 * @returns {Section[]} What it shows, which stands above its effects.
 */
export function contentSections(type) {
  const words = field("text", "words", null, "Plain text, in any script.");
  const color = field("color", "color", null, "What fills its box.", { animatable: true });
  if (type === "text") return [{ title: "Text", parameters: [words, ...TEXT_STYLE] }];
  if (type === "subtitles") return [{ title: "Style", parameters: TEXT_STYLE }];
  return type === "color" ? [{ title: "Fill", parameters: [color] }] : [];
}

/**
 * @param {import("../core/types.js").Value} layer
 * @param {boolean} hasSound
 * @returns {Section[]}
 */
export function generalSections({ type, end }, hasSound) {
  const isFramed = ["video", "image", "group", "sequence"].includes(type);
  const times = TIME.map((key) => (key.name === "duration" && end !== undefined ? { ...key, name: "end" } : key));
  const sections = [
    { title: "Transform", parameters: type === "audio" ? [] : type === "adjustment" ? [OPACITY] : TRANSFORM },
    { title: "Sound", parameters: hasSound || ["group", "sequence"].includes(type) ? SOUND : [] },
    { title: "Time", parameters: ["video", "audio"].includes(type) ? [...times, ...CLIP_TIME] : times },
    { title: "Framing", parameters: isFramed ? FRAMING : [], isFolded: true },
  ];
  return sections.filter(({ parameters }) => parameters.length > 0);
}
