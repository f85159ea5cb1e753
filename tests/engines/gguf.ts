// Writes version 3 of the GGUF model format: a header, metadata, a tensor index, then the aligned tensors.

const VERSION = 3;
const ALIGNMENT_BYTES = 32;
const F32_TENSOR = 0;
const TYPE_CODES = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };

/** A metadata value, encoded. */
export interface Value {
  type: keyof typeof TYPE_CODES;
  bytes: Buffer;
}

export interface Tensor {
  name: string;
  /** The dimension that varies fastest comes first. */
  shape: number[];
  values: Float32Array;
}

// Typed arrays use the machine's byte order. GGUF is little-endian, as is every machine that conda-forge builds these for.
const bytesOf = (view: ArrayBufferView): Buffer => Buffer.from(view.buffer, view.byteOffset, view.byteLength);
const word = (value: number): Buffer => bytesOf(Uint32Array.of(value));
const size = (value: number): Buffer => bytesOf(BigUint64Array.of(BigInt(value)));
const text = (value: string): Buffer => Buffer.concat([size(Buffer.byteLength(value)), Buffer.from(value)]);

export const uint32 = (value: number): Value => ({ type: 'uint32', bytes: word(value) });
export const int32 = (value: number): Value => ({ type: 'int32', bytes: bytesOf(Int32Array.of(value)) });
export const float32 = (value: number): Value => ({ type: 'float32', bytes: bytesOf(Float32Array.of(value)) });
export const bool = (value: boolean): Value => ({ type: 'bool', bytes: Buffer.of(Number(value)) });
export const string = (value: string): Value => ({ type: 'string', bytes: text(value) });

export function array(items: Value[]): Value {
  const itemType = TYPE_CODES[items[0]?.type ?? 'uint32'];
  return {
    type: 'array',
    bytes: Buffer.concat([word(itemType), size(items.length), ...items.map((item) => item.bytes)]),
  };
}

const aligned = (bytes: Buffer): Buffer =>
  Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT_BYTES) * ALIGNMENT_BYTES);

export function encodeGguf(metadata: Record<string, Value>, tensors: Tensor[]): Buffer {
  const entries = Object.entries(metadata);
  const head = [Buffer.from('GGUF'), word(VERSION), size(tensors.length), size(entries.length)];
  for (const [key, { type, bytes }] of entries) head.push(text(key), word(TYPE_CODES[type]), bytes);

  const blocks: Buffer[] = [];
  let offset = 0;
  for (const { name, shape, values } of tensors) {
    head.push(text(name), word(shape.length), ...shape.map(size), word(F32_TENSOR), size(offset));
    const block = aligned(bytesOf(values));
    blocks.push(block);
    offset += block.length;
  }
  return Buffer.concat([aligned(Buffer.concat(head)), ...blocks]);
}
