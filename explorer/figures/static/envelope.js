/** Opens the bytes that `figures/packing.py` wrote: a JSON header, and then its arrays. */

// The twins of these are in `figures/small_weights.py`.
const [EXACT, NOT_A_NUMBER, HIDDEN] = [253, 254, 255];
const SMALL = Float32Array.from({ length: 256 }, (_, code) => code / 10_000);
SMALL[NOT_A_NUMBER] = Number.NaN;
SMALL[HIDDEN] = Number.NEGATIVE_INFINITY;

/** @type {(size: number, exact: Float32Array, codes: Uint8Array, gaps: Uint8Array) => Float32Array} */
function widen(size, exact, codes, gaps) {
  const weights = new Float32Array(size);
  for (let at = 0, place = 0, next = 0; at < codes.length; at++) {
    weights[place] = codes[at] === EXACT ? exact[next++] : SMALL[codes[at]];
    place += gaps.length ? gaps[at] : 1;
  }
  return weights;
}

/** The envelope that the bytes begin with, and whatever follows it. @param {Uint8Array} bytes */
export function openEnvelope(bytes) {
  const { buffer } = bytes.slice(); // A copy, so that the arrays are aligned.
  let offset = 4 + new DataView(buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(buffer.slice(4, offset)));
  /** @param {number} size */
  function nextFloats(size) {
    offset += 4 * size;
    return new Float32Array(buffer, offset - 4 * size, size);
  }
  /** @type {Record<string, Float32Array>} */
  const arrays = {};
  for (const [name, floatCount, codeCount, gapCount, size] of header.arrays) {
    arrays[name] = nextFloats(floatCount);
    if (!codeCount) continue;
    const codes = new Uint8Array(buffer, offset, codeCount);
    const gaps = new Uint8Array(buffer, offset + codeCount, gapCount);
    arrays[name] = widen(size, arrays[name], codes, gaps);
    offset += 4 * Math.ceil((codeCount + gapCount) / 4);
  }
  return { contents: { ...header, arrays }, rest: bytes.subarray(offset) };
}

/** @param {string} text */
export function fromBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text); // In browsers since 2025.
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

/** @param {Blob} blob @returns {Promise<string>} */
export function asDataUrl(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result)));
    reader.readAsDataURL(blob);
  });
}
