// Times `tokenbill traffic` on generated logs, and fails if it scales badly or takes too much memory.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const [SMALL_ROWS, LARGE_ROWS] = [500_000, 5_000_000];
const MAX_TIME_RATIO = 12;
const MAX_MEMORY_MB = 300;
const CLI = 'dist/cli.cjs';

const timeMs = (row) => Date.UTC(2026, 2, 1) + row * 120;
const csvRow = (row, slot) => `${new Date(timeMs(slot)).toISOString()},${200 + (row % 1801)},${1 + (row % 499)}`;

const LOGS = {
  'CSV in order': { header: 'timestamp,prompt_tokens,completion_tokens\n', line: (row) => csvRow(row, row) },
  'CSV shuffled': {
    header: 'timestamp,prompt_tokens,completion_tokens\n',
    line: (row, rows) => csvRow(row, (row * 1_000_003) % rows),
  },
  'JSON Lines with hashes': {
    header: '',
    line: (row) =>
      `{"timestamp": ${row * 120}, "input_length": 1500, "output_length": ${1 + (row % 499)}, "hash_ids": [0, ${2 * row + 1}, ${2 * row + 2}]}`,
  },
};

function writeLog(path, { header, line }, rows) {
  writeFileSync(path, header);
  for (let start = 0; start < rows; start += 50_000) {
    appendFileSync(path, Array.from({ length: 50_000 }, (_, i) => `${line(start + i, rows)}\n`).join(''));
  }
}

function measure(folder, log, rows) {
  const [path, hook] = [join(folder, 'log'), join(folder, 'report-memory.cjs')];
  writeLog(path, log, rows);
  writeFileSync(hook, "process.on('exit', () => console.error(process.resourceUsage().maxRSS));");
  const start = performance.now();
  const run = spawnSync(process.execPath, ['--require', hook, CLI, 'traffic', path, '--json'], { encoding: 'utf8' });
  const seconds = (performance.now() - start) / 1000;
  if (run.status !== 0 || JSON.parse(run.stdout).requests !== rows)
    throw new Error(`the log was misread: ${run.stderr}`);
  return {
    seconds,
    memoryMb: (Number(run.stderr.trim().split('\n').at(-1)) * 1024) / 1e6,
    fileMb: statSync(path).size / 1e6,
  };
}

if (!existsSync(CLI)) throw new Error('run npm run build:cli first');
const folder = mkdtempSync(join(tmpdir(), 'tokenbill-bench-'));
try {
  for (const [name, log] of Object.entries(LOGS)) {
    const [small, large] = [measure(folder, log, SMALL_ROWS), measure(folder, log, LARGE_ROWS)];
    const ratio = large.seconds / small.seconds;
    const passed = ratio <= MAX_TIME_RATIO && large.memoryMb < MAX_MEMORY_MB;
    console.log(
      `${passed ? 'ok  ' : 'FAIL'} ${name}: ${small.seconds.toFixed(1)} s, then ${large.seconds.toFixed(1)} s for ` +
        `${large.fileMb.toFixed(0)} MB (${ratio.toFixed(1)} times), peak memory ${large.memoryMb.toFixed(0)} MB`,
    );
    if (!passed) process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true });
}
