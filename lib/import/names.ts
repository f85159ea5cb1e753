import { ENGINES, GPUS, MODELS } from '../catalog/catalog';
import type { Precision } from '../catalog/precision';
import { wordsOf } from './text';

const firstMatch = <Id>(patterns: [Id, RegExp][], name: string | null): Id | null =>
  patterns.find(([, pattern]) => pattern.test(wordsOf(name?.toLowerCase() ?? '')))?.[0] ?? null;

const exactId = (rows: readonly { id: string; name: string }[], name: string | null): string | undefined =>
  rows.find((row) => [row.id, row.name.toLowerCase()].includes(name?.toLowerCase() ?? ''))?.id;

/** A bare "H100" or "A100" is several cards at several prices, so it matches none. */
const GPU_NAMES: [string, RegExp][] = [
  ['h100-pcie', /h100.*pcie/],
  ['h100-nvl', /h100 nvl\b/],
  ['h100-sxm', /h100.*(sxm|hbm3)/],
  ['h200', /(?<!g)h200\b(?! nvl)/],
  ['gb200', /gb200\b/],
  ['b200', /b200\b/],
  ['b300', /(?<!g)b300\b/],
  ['a100-sxm-80', /a100(?=.*sxm).*80 ?g/],
  ['a100-sxm-40', /a100(?=.*sxm).*40 ?g/],
  ['a100-pcie-80', /a100(?=.*pcie).*80 ?g/],
  ['a100-pcie-40', /a100(?=.*pcie).*40 ?g/],
  ['l40s', /l40s\b/],
  ['l4', /(\b|x)l4\b/],
  ['a10', /(\b|x)a10\b/],
  ['rtx-4090', /4090\b/],
  ['rtx-5090', /5090\b/],
  ['rtx-pro-6000', /rtx ?pro ?6000(?!.*(max q|workstation))/],
  ['mi300x', /mi300x/],
  ['mi325x', /mi325x/],
  ['mi355x', /mi355x/],
];

const ENGINE_NAMES: [string, RegExp][] = [
  ['vllm', /^vllm\b/],
  ['sglang', /^sglang\b/],
  ['trtllm-compiled', /^(trt|tensorrt) ?(llm)? compiled\b/],
  ['trtllm', /^(trt|tensorrt) ?(llm)?\b/],
  ['llamacpp', /^llama ?cpp\b/],
  ['ollama', /^ollama\b/],
];

const PRECISION_NAMES: [Precision, RegExp][] = [
  ['fp4', /\b(nv|mx)?fp4\b/],
  ['int4', /\b(int4|awq|w4a16|w4a8)\b/],
  ['fp8', /\bfp8\b(?! kv\b)/],
  ['bf16', /\b(bf16|fp16|b?float16)\b/],
];

export const gpuIdOf = (name: string | null): string | null => exactId(GPUS, name) ?? firstMatch(GPU_NAMES, name);

/** The 4 of "4xH100" or "H100 x 4". */
export function gpuCountOf(name: string | null): number | null {
  const [, before, after] = /^(\d{1,2}) ?[x×]|[ \d_][x×] ?(\d{1,2})$/i.exec(name ?? '') ?? [];
  return Number(before ?? after) || null;
}

export const engineIdOf = (name: string | null): string | null =>
  exactId(ENGINES, name) ?? firstMatch(ENGINE_NAMES, name);

export const precisionOf = (name: string | null): Precision | null =>
  firstMatch(PRECISION_NAMES, name?.replace(/fp8[-_]kv$/i, 'fp8') ?? null);

/** The catalogue's model in a checkpoint's name. A distillation is another model. */
export function modelIdOf(name: string | null): string | null {
  if (!name || /distill/i.test(name)) return null;
  const exact = exactId(MODELS, name);
  if (exact) return exact;
  const matches = MODELS.filter(({ id }) => {
    const spelling = id.replaceAll('.', '[._]').replaceAll('-', '[-_ ]?');
    return new RegExp(`${spelling}(?![a-z\\d]|[._]\\d(?!\\d))`, 'i').test(name);
  });
  // The name of GLM-5.3-Flash holds that of GLM-5.3.
  const longest = matches.filter(({ id }) => !matches.some((other) => other.id.startsWith(`${id}-`)));
  return longest.length === 1 ? (longest[0]?.id ?? null) : null;
}
