import { expect, it } from 'vitest';
import { scenarioDoc } from '@/scripts/scenario-doc';

it('documents the fields as they are declared', () =>
  expect(scenarioDoc()).toMatchFileSnapshot('../../docs/scenario.md'));
