import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, openSync, readdirSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tinyModel } from './tiny-model';

const CACHE = join(import.meta.dirname, '..', '..', '.cache', 'engines');
const START_TIMEOUT_MS = 60_000;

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
  const path = join(prefix, 'bin', program);
  if (!existsSync(path)) {
    const args = ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', `${conda}=*=cpu*`];
    execFileSync('micromamba', args, { stdio: 'inherit' });
  }
  const record = readdirSync(join(prefix, 'conda-meta')).find((name) => name.startsWith(`${conda}-`));
  return { path, build: record?.replace('.json', '') ?? conda };
}

function writeModel(): string {
  const path = join(CACHE, 'tiny.gguf');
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

async function launch(path: string, args: string[], env: object, healthUrl: string): Promise<EngineServer['kill']> {
  const logPath = `${path}.log`;
  const log = openSync(logPath, 'w');
  const child = spawn(path, args, { env: { ...process.env, ...env }, stdio: ['ignore', log, log] });
  const exited = once(child, 'exit');
  process.on('exit', () => child.kill());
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
  throw new Error(`The server did not start: see ${logPath}`);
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
  ];
  return { origin, build, kill: await launch(path, args.flat().map(String), {}, `${origin}/health`) };
}

export async function startOllama(): Promise<EngineServer> {
  const { path, build } = install('ollama', 'ollama', 'ollama');
  const origin = `http://127.0.0.1:${await freePort()}`;
  // Ollama keeps its models and its identity under HOME.
  const home = join(CACHE, 'ollama-home');
  mkdirSync(home, { recursive: true });
  const env = { HOME: home, OLLAMA_MODELS: join(home, 'models'), OLLAMA_HOST: origin, OLLAMA_NO_CLOUD: '1' };
  const kill = await launch(path, ['serve'], env, `${origin}/api/version`);
  const modelfile = join(home, 'Modelfile');
  writeFileSync(modelfile, `FROM ${writeModel()}\nPARAMETER num_thread 1\n`);
  execFileSync(path, ['create', 'tiny', '-f', modelfile], { env: { ...process.env, ...env }, stdio: 'pipe' });
  return { origin, build, kill };
}
