import { store, watch } from "../core/store.js";

const SAMPLE_RATE = 48000;
/** The player sends sound this many seconds before the frame that goes with it. */
const LEAD = 0.1;
/** The least sound that is queued, in seconds, to ride over jitter in the stream. */
const LEAST_QUEUED = 0.05;
/** A queue that has strayed this far is started again. The server's clock and the sound card's drift apart. */
const MOST_STRAY = 0.08;

/** @type {{context: AudioContext, volume: GainNode} | null} */
let output = null;
/** @type {Set<AudioBufferSourceNode>} */
const queued = new Set();
let nextTime = 0;
let isMuted = false;

watch(["transport"], () => {
  if (!store.transport.plays) silence();
});

/** A browser allows sound only once the user has done something. */
export function enableSound() {
  if (!output) {
    const context = new AudioContext({ sampleRate: SAMPLE_RATE });
    output = { context, volume: new GainNode(context, { gain: isMuted ? 0 : 1 }) };
    output.volume.connect(context.destination);
  }
  output.context.resume();
}

/** @returns {boolean} Whether it is muted now. */
export function toggleMute() {
  isMuted = !isMuted;
  if (output) output.volume.gain.value = isMuted ? 0 : 1;
  return isMuted;
}

/** @returns {number} The seconds that frames must wait for a slow output, such as wireless headphones. */
export function pictureDelay() {
  return queued.size > 0 ? Math.max(0, LEAST_QUEUED + latency() - LEAD) : 0;
}

/**
 * @param {{continues: boolean}} header
 * @param {Uint8Array} payload Floats, left and right in turn.
 */
export function receiveSound({ continues }, payload) {
  if (!output || !store.transport.plays || payload.length === 0) return;
  const { context, volume } = output;
  const due = context.currentTime + Math.max(LEAST_QUEUED, LEAD - latency());
  if (!continues || nextTime < context.currentTime || Math.abs(nextTime - due) > MOST_STRAY) {
    silence();
    // On a whole sample, so that the pieces meet without a click.
    nextTime = Math.round(due * SAMPLE_RATE) / SAMPLE_RATE;
  }
  const samples = new Float32Array(payload.buffer);
  const buffer = context.createBuffer(2, samples.length / 2, SAMPLE_RATE);
  for (const channel of [0, 1]) {
    buffer.copyToChannel(samples.filter((_, index) => index % 2 === channel), channel);
  }
  const piece = new AudioBufferSourceNode(context, { buffer });
  piece.connect(volume);
  piece.onended = () => queued.delete(piece);
  piece.start(nextTime);
  queued.add(piece);
  nextTime += buffer.duration;
}

/** @returns {number} */
function latency() {
  return output?.context.outputLatency ?? 0;
}

function silence() {
  for (const piece of queued) piece.stop();
  queued.clear();
}
