import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { constants, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tinyModel } from './tiny-model';

/** Only the installed programs outlive a run. */
const CACHE = join(import.meta.dirname, '..', '..', '.cache', 'engines');
const SCRATCH = mkdtempSync(join(tmpdir(), 'tokenbill-engines-'));
const START_TIMEOUT_MS = 60_000;
const QUOTED_LOG_CHARACTERS = 2000;

/** The servers read dozens of variables, some of which name a model to download, so they inherit none of ours. */
const BARE_ENVIRONMENT = { PATH: process.env.PATH, HOME: SCRATCH, TMPDIR: SCRATCH, NODE_ENV: 'test' } as const;

process.on('exit', () => rmSync(SCRATCH, { recursive: true, force: true }));
// Left to itself, a signal skips the exit handlers.
for (const signal of ['SIGINT', 'SIGTERM'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

export const LLAMA_CPP_KEY = 'engine-test-key';
export const LLAMA_CPP_SLOT_TOKENS = 2048;

export interface EngineServer {
  origin: string;
  /** The conda-forge package, with its version. */
  build: string;
  kill(signal?: NodeJS.Signals): Promise<void>;
}

function install(folder: string, conda: string, program: string): { path: string; build: string } {
  const prefix = join(CACHE, folder);
  const stamp = join(prefix, 'installed');
  if (!existsSync(stamp)) {
    // An install that was interrupted may lack libraries.
    rmSync(prefix, { recursive: true, force: true });
    const args = ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', `${conda}=*=cpu*`];
    execFileSync('micromamba', args, { stdio: 'inherit' });
    writeFileSync(stamp, '');
  }
  const record = readdirSync(join(prefix, 'conda-meta')).find((name) => name.startsWith(`${conda}-`));
  return { path: join(prefix, 'bin', program), build: record?.replace('.json', '') ?? conda };
}

function writeModel(): string {
  const path = join(SCRATCH, 'tiny.gguf');
  writeFileSync(path, tinyModel());
  return path;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function launch(path: string, args: string[], env: NodeJS.ProcessEnv, healthUrl: string) {
  const logPath = join(SCRATCH, `${basename(path)}.log`);
  const log = openSync(logPath, 'w');
  const child = spawn(path, args, { env, stdio: ['ignore', log, log] });
  const exited = once(child, 'exit');
  process.prependListener('exit', () => child.kill());
  const kill = async (signal?: NodeJS.Signals) => {
    child.kill(signal);
    await exited;
  };
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (child.exitCode === null && Date.now() < deadline) {
    if ((await fetch(healthUrl).catch(() => null))?.ok) return kill;
    await sleep(200);
  }
  await kill();
  throw new Error(`The server did not start:\n${readFileSync(logPath, 'utf8').slice(-QUOTED_LOG_CHARACTERS)}`);
}

export async function startLlamaCpp(): Promise<EngineServer> {
  const { path, build } = install('llamacpp', 'llama.cpp', 'llama-server');
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const slots = 4;
  const args = [
    ['--model', writeModel(), '--alias', 'tiny', '--api-key', LLAMA_CPP_KEY],
    ['--host', '127.0.0.1', '--port', port, '--metrics', '--offline', '--no-webui'],
    ['--parallel', slots, '--ctx-size', slots * LLAMA_CPP_SLOT_TOKENS, '--threads', 1],
    // It would keep every prompt of so small a model in host memory, and slow down as it searches them.
    ['--cache-ram', 0],
  ];
  return { origin, build, kill: await launch(path, args.flat().map(String), BARE_ENVIRONMENT, `${origin}/health`) };
}

export async function startOllama(): Promise<EngineServer> {
  const { path, build } = install('ollama', 'ollama', 'ollama');
  const origin = `http://127.0.0.1:${await freePort()}`;
  const env = { ...BARE_ENVIRONMENT, OLLAMA_HOST: origin, OLLAMA_NO_CLOUD: '1' };
  const modelfile = join(SCRATCH, 'Modelfile');
  writeFileSync(modelfile, `FROM ${writeModel()}\nPARAMETER num_thread 1\n`);
  const kill = await launch(path, ['serve'], env, `${origin}/api/version`);
  try {
    execFileSync(path, ['create', 'tiny', '-f', modelfile], { env, stdio: 'pipe' });
  } catch (error) {
    await kill();
    throw error;
  }
  return { origin, build, kill };
}
