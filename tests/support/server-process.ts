import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** Starts `node ...args` with PORT set to a free loopback port, and waits until `path` answers. */
export async function startServer(args, { cwd = '.', env = {}, path = '/api/health' } = {}) {
  const port = await freePort();
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...process.env, ...env, PORT: String(port), HOSTNAME: '127.0.0.1' },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const url = `http://127.0.0.1:${port}`;
  const stop = () => child.kill();
  process.once('exit', stop);
  for (let tries = 0; tries < 300 && child.exitCode === null; tries++) {
    if ((await fetch(url + path).catch(() => null))?.ok) return { url, pid: child.pid, stop };
    await sleep(200);
  }
  stop();
  throw new Error(`node ${args.join(' ')} did not start`);
}

export const startApp = (options) => startServer(['dist/cli.cjs', 'serve'], options);
