// Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const BUILD_INPUTS = [
  'app',
  'cli',
  'components',
  'data',
  'lib',
  'public',
  'server',
  'instrumentation-client.ts',
  'next.config.ts',
  'package-lock.json',
];

/**
 * Runs a command in this terminal, and stops this script if it fails.
 * @param {string} command
 */
export function run(command) {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1' };
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit', env });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesUnder(path) {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory()
    ? readdirSync(path)
        .sort()
        .flatMap((name) => filesUnder(join(path, name)))
    : [path];
}

/**
 * Runs a command unless it last ran on the same inputs. The stamp lives in its output, so the two go missing together.
 * @param {{ command: string, inputs: string[], stamp: string, isOutputThere?: boolean }} step
 */
function runIfStale({ command, inputs, stamp, isOutputThere = true }) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  const digest = hash.digest('hex');
  if (isOutputThere && existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  run(command);
  writeFileSync(stamp, digest);
}

export function install() {
  runIfStale({
    command: 'npm ci --include=dev --ignore-scripts --no-audit',
    inputs: ['package-lock.json'],
    stamp: 'node_modules/.tokenbill-install',
  });
}

export function build() {
  runIfStale({
    command: 'npm run build',
    inputs: BUILD_INPUTS,
    stamp: '.next/tokenbill-build',
    isOutputThere: existsSync('dist/cli.cjs'),
  });
}
