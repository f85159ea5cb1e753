import { array, bool, encodeGguf, float32, int32, string, type Tensor, uint32, type Value } from './gguf';

// A Llama with meaningless weights: real engines can serve it, and nothing has to be downloaded.

const WIDTH = 64;
const HEAD_WIDTH = 32;
const FEED_FORWARD_WIDTH = 4 * WIDTH;
const LAYERS = 2;

const TOKEN_KINDS = { normal: 1, unknown: 2, control: 3, byte: 6 };

/** A token a byte. Only some may be written, because random bytes are not valid UTF-8. */
const VOCABULARY = [
  { text: '<unk>', kind: TOKEN_KINDS.unknown, isWritten: false },
  { text: '<s>', kind: TOKEN_KINDS.control, isWritten: false },
  { text: '</s>', kind: TOKEN_KINDS.control, isWritten: true },
  ...Array.from({ length: 256 }, (_, byte) => ({
    text: `<0x${Buffer.of(byte).toString('hex').toUpperCase()}>`,
    kind: TOKEN_KINDS.byte,
    isWritten: /[a-z]/.test(String.fromCharCode(byte)),
  })),
  // SentencePiece's space, which would otherwise cost three bytes.
  { text: '▁', kind: TOKEN_KINDS.normal, isWritten: true },
];

const METADATA: Record<string, Value> = {
  'general.architecture': string('llama'),
  'general.name': string('tiny'),
  'general.file_type': uint32(0),
  'llama.context_length': uint32(8192),
  'llama.vocab_size': uint32(VOCABULARY.length),
  'llama.block_count': uint32(LAYERS),
  'llama.embedding_length': uint32(WIDTH),
  'llama.feed_forward_length': uint32(FEED_FORWARD_WIDTH),
  'llama.attention.head_count': uint32(WIDTH / HEAD_WIDTH),
  'llama.attention.head_count_kv': uint32(WIDTH / HEAD_WIDTH),
  'llama.attention.layer_norm_rms_epsilon': float32(1e-5),
  'llama.rope.dimension_count': uint32(HEAD_WIDTH),
  'tokenizer.ggml.model': string('llama'),
  'tokenizer.ggml.tokens': array(VOCABULARY.map((token) => string(token.text))),
  'tokenizer.ggml.token_type': array(VOCABULARY.map((token) => int32(token.kind))),
  'tokenizer.ggml.scores': array(VOCABULARY.map(() => float32(0))),
  'tokenizer.ggml.unknown_token_id': uint32(0),
  'tokenizer.ggml.bos_token_id': uint32(1),
  'tokenizer.ggml.eos_token_id': uint32(2),
  'tokenizer.ggml.add_space_prefix': bool(false),
  'tokenizer.chat_template': string('{% for message in messages %}Q: {{ message.content }}\n{% endfor %}A: '),
};

/** Small, irregular, and the same in every run. */
const noise = (index: number): number => 0.05 * Math.sin(index * index);

function matrix(name: string, columns: number, rows: number, firstColumn?: (row: number) => number): Tensor {
  const values = Float32Array.from({ length: columns * rows }, (_, index) =>
    firstColumn && index % columns === 0 ? firstColumn(index / columns) : noise(index),
  );
  return { name: `${name}.weight`, shape: [columns, rows], values };
}

const norm = (name: string): Tensor => ({
  name: `${name}.weight`,
  shape: [WIDTH],
  values: new Float32Array(WIDTH).fill(1),
});

const layer = (block: string): Tensor[] => [
  norm(`${block}.attn_norm`),
  ...['q', 'k', 'v', 'output'].map((part) => matrix(`${block}.attn_${part}`, WIDTH, WIDTH)),
  norm(`${block}.ffn_norm`),
  matrix(`${block}.ffn_gate`, WIDTH, FEED_FORWARD_WIDTH),
  matrix(`${block}.ffn_up`, WIDTH, FEED_FORWARD_WIDTH),
  matrix(`${block}.ffn_down`, FEED_FORWARD_WIDTH, WIDTH),
];

export function tinyModel(): Buffer {
  return encodeGguf(METADATA, [
    // The first hidden unit is always large, so the output layer can use it as a bias against unwanted tokens.
    matrix('token_embd', WIDTH, VOCABULARY.length, () => 50),
    ...Array.from({ length: LAYERS }, (_, index) => layer(`blk.${index}`)).flat(),
    norm('output_norm'),
    matrix('output', WIDTH, VOCABULARY.length, (token) => (VOCABULARY[token]?.isWritten ? 0 : -10)),
  ]);
}
