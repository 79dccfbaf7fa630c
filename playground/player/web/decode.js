// The reverse of scene/encoding.py.

const ARRAYS = {
  uint8: Uint8Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

export function fromBase64(text) {
  const characters = atob(text);
  return new Uint8Array(characters.length).map((_, i) => characters.charCodeAt(i));
}

export function unframe(bytes) {
  const end = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const body = bytes.subarray(end);
  const text = new TextDecoder().decode(bytes.subarray(4, end));
  return { header: JSON.parse(text), body };
}

export async function decodeScene(deflated) {
  const stream = new Response(deflated).body.pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const { header, body } = unframe(bytes);
  return withArrays(header, body);
}

// Several times faster than a reviver for JSON.parse.
function withArrays(tree, body) {
  if (tree.kind === "Array") return typedArray(tree, body);
  for (const key of Object.keys(tree)) {
    if (tree[key] && typeof tree[key] === "object") tree[key] = withArrays(tree[key], body);
  }
  return tree;
}

function typedArray({ type, shape, offset, delta }, body) {
  const length = shape.reduce((a, b) => a * b, 1);
  let array = new ARRAYS[type](body.buffer, body.byteOffset + offset, length);
  if (delta && length) {
    array = array.slice(); // equal arrays share their bytes
    const stride = length / shape[0];
    for (let i = stride; i < length; i++) array[i] += array[i - stride];
  }
  array.shape = shape;
  return array;
}
