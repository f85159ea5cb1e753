import { Console } from 'node:console';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { InputError } from '@/lib/base/input-error';
import { packageRoot } from '@/server/package-root';
import { configuredPublicUrl } from '@/server/public-url';
import { printResult } from '../output';

const SECRET_BYTES = 24;

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Use a port from 0 to 65535.');
  return Number(text);
}

async function serve(options: { port: number; host: string; json?: boolean }): Promise<void> {
  const dir = packageRoot();
  if (!existsSync(join(dir, '.next', 'BUILD_ID'))) throw new InputError('the app is not built: run npm run build');
  // A bad address should stop the start, not fail every page.
  const isPublic = configuredPublicUrl() !== null;
  const secret = isPublic ? '' : process.env.TOKENBILL_PROBE_SECRET || randomBytes(SECRET_BYTES).toString('hex');
  Object.assign(process.env, { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1', TOKENBILL_PROBE_SECRET: secret });
  // Standard output gets the address alone, and Next logs through the console.
  globalThis.console = new Console(process.stderr);

  const server = createServer().listen(options.port, options.host);
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE'
      ? new InputError(`port ${options.port} is in use: choose another with --port`)
      : error;
  });
  const { port } = server.address() as AddressInfo;
  const ready = import('next').then(async ({ default: next }) => {
    const app = next({ dir, hostname: options.host, port });
    await app.prepare();
    return app.getRequestHandler();
  });
  server.on('request', async (request, response) => (await ready)(request, response));
  await ready.catch((error: unknown) => {
    server.close();
    throw error;
  });

  const url = `http://${options.host.includes(':') ? `[${options.host}]` : options.host}:${port}`;
  const probeUrl = secret ? `${url}/#probe-secret=${secret}` : null;
  const invitation = probeUrl ? `\nTo probe from the page, open ${probeUrl} (keep it private)` : '';
  printResult(options, { url, probeUrl }, () => `Tokenbill is at ${url}${invitation}`);
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('serve the app')
    .option('--port <number>', 'the port; 0 takes a free one', parsePort, Number(process.env.PORT) || 3000)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--json', 'print the address as JSON')
    .action(serve);
}
