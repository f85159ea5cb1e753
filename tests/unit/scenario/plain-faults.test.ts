import { expect, it } from 'vitest';
import { parseScenario } from '@/lib/scenario/parse';

it.each([
  [{ fineTune: { name: 'x'.repeat(81) } }, 'fineTune.name: must have at most 80 characters'],
  [{ fineTune: {} }, 'fineTune.name: is missing'],
  [{ fineTune: { name: '' } }, 'fineTune.name: must have at least 1 character'],
  [{ gpus: 'h200' }, 'gpus: must be a list'],
  [{ traffic: 5 }, 'traffic: must be an object'],
])('%j is refused in plain words', (input, message) => expect(() => parseScenario(input)).toThrow(message));

it('mends a name that was cut inside an emoji, and leaves a whole one', () => {
  expect(parseScenario({ fineTune: { name: '🚀🚀'.slice(0, 3) } }).fineTune.name).toBe('🚀\ufffd');
});
