import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { InputError } from '@/lib/base/input-error';
import { type Endpoint, parseEndpoint } from '@/lib/probe/endpoint';
import { MAX_SIMULTANEOUS_PROBES } from '@/lib/probe/limits';
import { parseProbeSettings } from '@/lib/probe/parse-settings';
import type { ProbeEvent } from '@/lib/probe/result';
import type { ServedModels } from '@/lib/probe/served-models';
import type { StartedProbe } from '@/lib/probe/service';
import { assertMayProbe, type ProbeAccess } from './access';
import { listModels, openConnection } from './connection';
import { runProbe } from './run-probe';

// Probes that this process runs for pages. Whatever a page sends is untrusted.

const MAX_SIMULTANEOUS_LISTINGS = 8;

const endpointSchema = z.object({ url: z.string(), apiKey: z.string().optional() });
const running = new Map<string, { origin: string; stop: AbortController }>();
let listings = 0;

function permittedEndpoint(access: ProbeAccess, input: unknown): Endpoint {
  const endpoint = parseEndpoint(endpointSchema.catch({ url: '' }).parse(input));
  assertMayProbe(access, endpoint.baseUrl);
  return endpoint;
}

export async function inspectEndpoint(access: ProbeAccess, endpointInput: unknown): Promise<ServedModels> {
  const endpoint = permittedEndpoint(access, endpointInput);
  if (listings >= MAX_SIMULTANEOUS_LISTINGS) throw new InputError('This server is busy. Try again in a moment.');
  listings++;
  try {
    const connection = await openConnection(endpoint);
    return await listModels(connection).finally(connection.close);
  } finally {
    listings--;
  }
}

function claimSlot(origin: string): { id: string; stop: AbortController } {
  if ([...running.values()].some((probe) => probe.origin === origin)) {
    throw new InputError('That endpoint is being probed already, and two probes would spoil each other’s figures.');
  }
  if (running.size >= MAX_SIMULTANEOUS_PROBES) {
    throw new InputError(`${MAX_SIMULTANEOUS_PROBES} probes are running already. Wait for one to end.`);
  }
  const slot = { id: randomUUID(), stop: new AbortController() };
  running.set(slot.id, { origin, stop: slot.stop });
  return slot;
}

/** Returns at once. The sweep ends by itself, on `stopSession`, or when the reader of its events goes away. */
export async function startSession(
  access: ProbeAccess,
  endpointInput: unknown,
  settingsInput: unknown,
): Promise<StartedProbe> {
  const endpoint = permittedEndpoint(access, endpointInput);
  const settings = parseProbeSettings(settingsInput);
  const { id, stop } = claimSlot(endpoint.baseUrl.origin);
  const connection = await openConnection(endpoint).catch((error: unknown) => {
    running.delete(id);
    throw error;
  });

  let hasReader = true;
  const events = new ReadableStream<ProbeEvent>({
    start(stream) {
      const onEvent = (event: ProbeEvent) => hasReader && stream.enqueue(event);
      runProbe(connection, settings, { signal: stop.signal, onEvent })
        .finally(() => {
          running.delete(id);
          return connection.close();
        })
        .then(
          () => hasReader && stream.close(),
          (error: unknown) => stream.error(error),
        );
    },
    cancel() {
      hasReader = false;
      stop.abort();
    },
  });
  return { id, events };
}

export function stopSession(id: string): void {
  running.get(id)?.stop.abort();
}
