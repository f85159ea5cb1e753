import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import type { Pool } from 'undici';
import { checkedAddresses, type Resolver } from '@/lib/probe/address-policy';
import type { Endpoint } from '@/lib/probe/endpoint';
import { FaultError, faultOf, faultOfNetworkError, faultOfStatus } from '@/lib/probe/faults';
import { MAX_DOCUMENT_BYTES } from '@/lib/probe/limits';
import { hostRedactor, KEY_MARK, keyRedactor, type Redact } from '@/lib/probe/redact';
import { parseServedModels, type ServedModels } from '@/lib/probe/served-models';
import { exchange, type Receiver } from './exchange';

const CONNECT_TIMEOUT_MS = 10_000;
const LIST_TIMEOUT_MS = 15_000;

interface Request {
  route: string;
  /** Makes it a POST. */
  body?: Buffer;
  signal: AbortSignal;
  /** Gets the body of a 2xx reply. Any other reply rejects. */
  onData: Receiver['onData'];
}

/** The only holder of the key and the address. */
export interface Connection {
  request(request: Request): Promise<void>;
  /** Hides the key and the address. */
  redact: Redact;
  /** For a model's name, which may well share a word with its host. */
  redactKey: Redact;
  /** Closes every socket at once. */
  close(): Promise<void>;
}

const resolveWithSystem: Resolver = async (hostname) =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

/** A pool opens as many sockets as there are requests, follows no redirect and uses no proxy. */
function poolOptions(addresses: string[]): Pool.Options {
  const answers = addresses.map((address) => ({ address, family: isIP(address) }));
  const pinnedLookup: LookupFunction = (_hostname, _options, callback) => callback(null, answers);
  return {
    // With autoSelectFamily, Node asks the lookup for all addresses and tries each.
    connect: { lookup: pinnedLookup, autoSelectFamily: true, timeout: CONNECT_TIMEOUT_MS },
    // Callers time tokens, not bytes: keep-alive comments would satisfy these two for ever.
    headersTimeout: 0,
    bodyTimeout: 0,
  };
}

/** Gathers a reply that is read whole. */
class Document {
  private readonly parts: Buffer[] = [];
  private bytes = 0;

  add(part: Buffer): void {
    this.bytes += part.length;
    if (this.bytes > MAX_DOCUMENT_BYTES) throw new FaultError(faultOf('too-large'));
    this.parts.push(part);
  }

  text(): string {
    return Buffer.concat(this.parts).toString();
  }
}

function throwAsFault(error: unknown): never {
  throw new FaultError(faultOfNetworkError(error));
}

/** Checks the address and pins it. Nothing is sent until the first request. */
export async function openConnection(endpoint: Endpoint, resolve: Resolver = resolveWithSystem): Promise<Connection> {
  const { baseUrl, apiKey } = endpoint;
  const addresses = await checkedAddresses(baseUrl, (hostname) => resolve(hostname).catch(throwAsFault));
  const redactKey = keyRedactor(apiKey);
  const redact: Redact = (text) => hostRedactor(baseUrl)(redactKey(text));
  const headers = { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  // Not before a probe needs it: its WebAssembly parser reserves gigabytes of address space.
  const { Pool } = await import('undici');
  const keptSockets = new Pool(baseUrl.origin, poolOptions(addresses));
  const freshSockets = new Pool(baseUrl.origin, { ...poolOptions(addresses), pipelining: 0 });
  let pool = keptSockets;

  async function request({ route, body, signal, onData }: Request): Promise<void> {
    const options = { path: baseUrl.pathname + route, method: body ? 'POST' : 'GET', headers, body };
    const refusal = new Document();
    let status = 0;
    const receiver: Receiver = {
      onStatus(code) {
        status = code;
      },
      onData: (part) => (status < 300 ? onData(part) : refusal.add(part)),
    };
    const isOnKeptSocket = pool === keptSockets;
    try {
      await exchange(pool, options, receiver, signal);
    } catch (error) {
      if (!isOnKeptSocket || status !== 0 || faultOfNetworkError(error).cause !== 'dropped') throw error;
      // llama.cpp offers to keep a socket, then closes it after the stream. A request that meets the close was never
      // seen, so it is no failure: it goes again, and it and all later ones get a socket each.
      pool = freshSockets;
      await exchange(pool, options, receiver, signal);
    }
    if (status >= 300) throw new FaultError(faultOfStatus(status, refusal.text(), redact));
  }

  async function close(): Promise<void> {
    await Promise.all([keptSockets.destroy(), freshSockets.destroy()]);
  }

  return { request, redact, redactKey, close };
}

async function readModels(connection: Connection): Promise<ServedModels> {
  const list = new Document();
  const signal = AbortSignal.timeout(LIST_TIMEOUT_MS);
  await connection.request({ route: '/models', signal, onData: (part) => list.add(part) }).catch(throwAsFault);
  return parseServedModels(list.text());
}

/** Safe to show: a gateway may put the key in a model's name. */
export async function listModels(connection: Connection): Promise<ServedModels> {
  const { models, engine } = await readModels(connection);
  return { models: models.map(connection.redactKey), engine };
}

/** The server's own name for a model, given the one that `listModels` showed. */
export async function unredactedModel(connection: Connection, shown: string): Promise<string> {
  if (!shown.includes(KEY_MARK)) return shown;
  return (await readModels(connection)).models.find((model) => connection.redactKey(model) === shown) ?? shown;
}
