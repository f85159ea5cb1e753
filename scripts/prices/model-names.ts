import { MODELS } from '@/lib/catalog/catalog';

/** Other names for a catalogue model, and its dated checkpoints. */
const ALIASES: Record<string, string[]> = {
  'llama-4-scout': ['llama-4-scout-17b', 'llama-4-scout-17b-16e'],
  'qwen3-coder-480b-a35b': ['qwen3-coder', 'qwen3-coder-480b'],
  'deepseek-v3': ['deepseek-v3-0324', 'deepseek-chat-v3-0324'],
  'deepseek-r1': ['deepseek-r1-0528'],
  'deepseek-v4-flash': ['deepseek-v4-flash-0731'],
  'deepseek-v4-pro': ['deepseek-v4-pro-0813'],
  'kimi-k2': ['kimi-k2-0905'],
  'nemotron-3-nano-30b-a3b': ['nemotron-nano-3-30b'],
  'nemotron-3-super-120b-a12b': ['nemotron-super-3-120b', 'nemotron-3-120b-a12b'],
};

/** `meta.llama3-3-70b-instruct-v1:0` and `Llama-3.3-70B-Instruct-Turbo` both become `llama3370b`. */
export function keyOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/^.*\/|^(databricks-|(meta|google|mistral|nvidia|openai|qwen)\.)/, '')
    .replace(/^(meta|nvidia)-/, '')
    .replace(/^llama-v/, 'llama-')
    .replace(/(?<=\d)p(?=\d)/g, '.')
    .replace(/-(v0\.\d|v?\d:\d)$/, '')
    .replace(/-(instruct(-turbo)?|it|fp8(-fast)?|bf16|nvfp4|versatile|instant)(?=-|$)/g, '')
    .replace(/[^a-z0-9]/g, '');
}

const MODEL_BY_KEY = new Map(MODELS.flatMap(({ id }) => [id, ...(ALIASES[id] ?? [])].map((name) => [keyOf(name), id])));

/** The catalogue model that a provider's name stands for. */
export const modelNamed = (name: string): string | undefined => MODEL_BY_KEY.get(keyOf(name));
