import { buildSync } from 'esbuild';

// CommonJS, because several bundled dependencies call require().
buildSync({
  entryPoints: ['cli/main.ts'],
  outfile: 'dist/cli.cjs',
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  external: ['next'],
  // Its main file hides its require() calls from bundlers.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  banner: { js: '#!/usr/bin/env node' },
  logLevel: 'warning',
});
