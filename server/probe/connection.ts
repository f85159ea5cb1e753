import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import { type Dispatcher, Pool } from 'undici';
import { checkedAddresses, type Resolver } from '@/lib/probe/address-policy';
import { type Endpoint, redactorFor } from '@/lib/probe/endpoint';
import { FaultError, faultOf, faultOfNetworkError, faultOfStatus, type Redact } from '@/lib/probe/faults';
import { MAX_DOCUMENT_BYTES } from '@/lib/probe/limits';
import { parseServedModels, type ServedModels } from '@/lib/probe/served-models';

const CONNECT_TIMEOUT_MS = 10_000;
const LIST_TIMEOUT_MS = 15_000;

type Body = Dispatcher.ResponseData['body'];

/** The only holder of the key and the address. */
export interface Connection {
  /** GET, or POST with a body. Resolves to the body of a 2xx reply, and rejects on any other. */
  request(route: string, signal: AbortSignal, body?: string): Promise<Body>;
  redact: Redact;
  /** Closes every socket at once. */
  close(): Promise<void>;
}

const resolveWithSystem: Resolver = async (hostname) =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

function pinnedLookup(addresses: string[]): LookupFunction {
  const answers = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_hostname, _options, callback) => callback(null, answers);
}

async function readDocument(body: Body): Promise<string> {
  const parts: Buffer[] = [];
  let bytes = 0;
  for await (const part of body) {
    bytes += part.length;
    if (bytes > MAX_DOCUMENT_BYTES) throw new FaultError(faultOf('too-large'));
    parts.push(part);
  }
  return Buffer.concat(parts).toString();
}

function throwAsFault(error: unknown): never {
  throw new FaultError(faultOfNetworkError(error));
}

/** Checks the address and pins it. Nothing is sent until the first request. */
export async function openConnection(endpoint: Endpoint, resolve: Resolver = resolveWithSystem): Promise<Connection> {
  const { baseUrl, apiKey } = endpoint;
  const addresses = await checkedAddresses(baseUrl, (hostname) => resolve(hostname).catch(throwAsFault));
  const redact = redactorFor(endpoint);
  // A pool opens as many sockets as there are requests, follows no redirect and uses no proxy.
  const options: Pool.Options = {
    // With autoSelectFamily, Node asks the lookup for all addresses and tries each.
    connect: { lookup: pinnedLookup(addresses), autoSelectFamily: true, timeout: CONNECT_TIMEOUT_MS },
    // Callers time tokens, not bytes: keep-alive comments would satisfy these two for ever.
    headersTimeout: 0,
    bodyTimeout: 0,
  };
  const keptSockets = new Pool(baseUrl.origin, options);
  const freshSockets = new Pool(baseUrl.origin, { ...options, pipelining: 0 });
  let keepsSockets = true;

  // llama.cpp offers to keep a socket, then closes it after the stream. A request that meets the close was never
  // seen, so it is no failure: it goes again, and it and all later ones get a socket each.
  async function dispatch(request: Dispatcher.RequestOptions): Promise<Dispatcher.ResponseData> {
    if (keepsSockets) {
      try {
        return await keptSockets.request(request);
      } catch (error) {
        if (faultOfNetworkError(error).cause !== 'dropped') throw error;
        keepsSockets = false;
      }
    }
    return freshSockets.request(request);
  }

  const headers = { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) };

  return {
    async request(route, signal, body) {
      const path = baseUrl.pathname + route;
      const reply = await dispatch({ path, method: body ? 'POST' : 'GET', headers, body, signal });
      if (reply.statusCode < 300) return reply.body;
      const said = await readDocument(reply.body).catch(() => '');
      throw new FaultError(faultOfStatus(reply.statusCode, said, redact));
    },
    redact,
    async close() {
      await Promise.all([keptSockets.destroy(), freshSockets.destroy()]);
    },
  };
}

export async function listModels(connection: Connection): Promise<ServedModels> {
  const body = await connection
    .request('/models', AbortSignal.timeout(LIST_TIMEOUT_MS))
    .then(readDocument)
    .catch(throwAsFault);
  return parseServedModels(body);
}
