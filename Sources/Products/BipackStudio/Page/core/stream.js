import { request } from "./api.js";
import { set } from "./store.js";

/** @typedef {Record<string, ((header: any, payload: Uint8Array) => unknown) | undefined>} Handlers */

const RETRY_MILLISECONDS = 1000;
const LENGTHS = 8;

/**
 * Hands each message of the server to the handler of its kind, and connects again whenever the stream breaks.
 * @param {Handlers} handlers
 */
export async function listen(handlers) {
  for (;;) {
    const response = await request("stream").catch(() => null);
    set("isConnected", response !== null);
    if (response?.body) await read(response.body.getReader(), handlers);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

/**
 * @param {ReadableStreamDefaultReader<Uint8Array>} reader
 * @param {Handlers} handlers
 */
async function read(reader, handlers) {
  let waiting = new Uint8Array();
  for (;;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) return;
    const joined = new Uint8Array(waiting.length + value.length);
    joined.set(waiting);
    joined.set(value, waiting.length);
    waiting = deliver(joined, handlers);
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {Handlers} handlers
 * @returns {Uint8Array} What is not a whole message yet.
 */
function deliver(bytes, handlers) {
  while (bytes.length >= LENGTHS) {
    const lengths = new DataView(bytes.buffer, bytes.byteOffset);
    const headerEnd = LENGTHS + lengths.getUint32(0, true);
    const end = headerEnd + lengths.getUint32(4, true);
    if (bytes.length < end) break;
    const { kind, ...header } = JSON.parse(new TextDecoder().decode(bytes.subarray(LENGTHS, headerEnd)));
    handlers[kind]?.(header, bytes.slice(headerEnd, end));
    bytes = bytes.subarray(end);
  }
  return bytes;
}
