import { expect, it } from 'vitest';
import { moduleLookup } from '@/lib/import/model-config/module-pattern';

const covers = (pattern, path) => moduleLookup([[pattern, true]])([path]) === true;

it.each([
  ['re:.*mlp\\.gate$', 'layers.3.mlp.gate', true],
  ['re:.*mlp\\.gate$', 'layers.3.mlp.gate_proj', false],
  ['re:mlp', 'layers.3.mlp.gate', false],
  ['re:(.*)*q_proj', 'layers.3.self_attn.q_proj', true],
  ['re:^(?!.*(?:mlp|ffn)\\.experts).*', 'layers.3.self_attn.q_proj', true],
  ['re:^(?!.*(?:mlp|ffn)\\.experts).*', 'layers.3.mlp.experts.0.up_proj', false],
  ['model.layers.*.self_attn', 'layers.3.self_attn.q_proj', true],
  ['model.layers.*.self', 'layers.3.self_attn.q_proj', false],
])('%s covers %s: %s', (pattern, path, expected) => {
  expect(covers(pattern, path)).toBe(expected);
});

it('finishes a pattern on which backtracking never would', () => {
  expect(covers(`re:${'.?'.repeat(200)}!`, 'layers.3.mlp.experts.0.up_proj.weight_scale_inv')).toBe(false);
});

it('refuses a back-reference, and a pattern past the limit', () => {
  expect(() => covers('re:(a)\\1', 'layers.0')).toThrow(/cannot follow/);
  expect(() => covers(`re:${'a'.repeat(1000)}`, 'layers.0')).toThrow(/over 1000 characters/);
});
