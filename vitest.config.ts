import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, type Plugin } from 'vitest/config';

const FROZEN_ROOT = join(import.meta.dirname, 'tests/frozen');

/** Serves each file of `data/` from its frozen copy, where it has one. */
const frozenCatalogue: Plugin = {
  name: 'frozen-catalogue',
  enforce: 'pre',
  resolveId(source) {
    const file = /\/(data\/[\w-]+\.json)$/.exec(source)?.[1];
    return file && existsSync(join(FROZEN_ROOT, file)) ? join(FROZEN_ROOT, file) : null;
  },
};

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    setupFiles: ['tests/support/seed.ts'],
    testTimeout: 60_000,
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        plugins: [frozenCatalogue],
        test: { name: 'unit', include: ['tests/unit/**/*.test.ts'], env: { TOKENBILL_ROOT: FROZEN_ROOT } },
      },
      { extends: true, test: { name: 'real-data', include: ['tests/real-data/**/*.test.ts'] } },
    ],
  },
});
