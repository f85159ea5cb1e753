import { execSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { type BuildOptions, buildSync } from 'esbuild';

const shared: BuildOptions = {
  bundle: true,
  format: 'esm',
  target: 'es2023',
  packages: 'external',
  logLevel: 'warning',
};

buildSync({ ...shared, entryPoints: ['lib/index.ts'], outfile: 'dist/index.js', platform: 'neutral' });

// Inside someone else's program, the benchmark files lie beside this bundle and not in the working folder.
buildSync({
  ...shared,
  entryPoints: ['server/benchmarks.ts'],
  outfile: 'dist/benchmarks.js',
  platform: 'node',
  banner: {
    js: "import { fileURLToPath } from 'node:url';\nconst ownRoot = fileURLToPath(new URL('..', import.meta.url));",
  },
  define: { 'process.env.TOKENBILL_ROOT': 'ownRoot' },
});

rmSync('dist/types', { recursive: true, force: true });
execSync('tsc --project scripts/tsconfig.library.json', { stdio: 'inherit' });
// The declarations import each other without extensions, which `nodenext` allows only in CommonJS.
writeFileSync('dist/types/package.json', '{ "type": "commonjs" }\n');
