// A list of rows or tries, short enough for the address.

/** In characters: of the text, which must fit in a job, and of what it is packed into. */
const [LONGEST_TEXT, LONGEST_PACKED] = [900_000, 100_000];

/** @type {(part: BlobPart, through: GenericTransformStream) => Response} */
const piped = (part, through) => new Response(new Blob([part]).stream().pipeThrough(through));

/** @type {(text: string) => Promise<string>} It is blank if the text is too long. */
export async function pack(text) {
  if (text.length > LONGEST_TEXT) return "";
  const bytes = await piped(text, new CompressionStream("deflate")).arrayBuffer();
  const packed = btoa(
    Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""),
  );
  if (packed.length > LONGEST_PACKED) return "";
  return packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @type {(packed: string) => Promise<string>} It is blank if `packed` is damaged. */
export async function unpack(packed) {
  try {
    const binary = atob(packed.slice(0, LONGEST_PACKED).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const text = await piped(bytes, new DecompressionStream("deflate")).text();
    return text.length > LONGEST_TEXT ? "" : text;
  } catch {
    return "";
  }
}
