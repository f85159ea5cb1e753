import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export interface MockRequest {
  path: string;
  prompt: string;
  body: { model: string; max_tokens: number; ignore_eos?: boolean; stream_options?: object };
}

export interface MockOptions {
  apiKey?: string;
  model?: string;
  ownedBy?: string;
  firstTokenMs?: number | ((request: MockRequest) => number);
  tokenMs?: number;
  /** Many make a mock that is fast on any machine. */
  tokensPerChunk?: number;
  /** Serves so many requests at once, and queues the rest. */
  slots?: number;
  /** A stream waits for its first token while this is true of its place in line, counted from 1. */
  holdsBack?: (place: number) => boolean;
  countPromptTokens?: (prompt: string) => number;
  replyTokens?: (asked: number) => number;
  /** Answers in the engine's place when it returns something truthy. */
  intercept?: (request: MockRequest, response: ServerResponse) => unknown;
  tls?: { key: Buffer; cert: Buffer };
}

export const event = (data: unknown): string => `data: ${JSON.stringify(data)}\n\n`;

export const replyJson = (response: ServerResponse, status: number, body: unknown) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));

const CHAT_TEMPLATE_TOKENS = 7;

/** An OpenAI-compatible server on a free loopback port, whose timing and token counts are known. */
export async function startMockEngine(options: MockOptions = {}) {
  const { model = 'mock', ownedBy = 'vllm', firstTokenMs = 5, tokenMs = 1, replyTokens = (asked) => asked } = options;
  const { tokensPerChunk = 1, countPromptTokens = (prompt) => prompt.split(' ').length + CHAT_TEMPLATE_TOKENS } =
    options;
  const seen = { requests: [] as MockRequest[], open: 0, sockets: 0, openSockets: 0 };

  const queue: (() => void)[] = [];
  let freeSlots = options.slots ?? Infinity;

  async function inTurn(work: () => Promise<void>): Promise<void> {
    if (freeSlots-- <= 0) await new Promise<void>((resolve) => queue.push(resolve));
    await work();
    freeSlots++;
    queue.shift()?.();
  }

  async function stream(request: MockRequest, response: ServerResponse): Promise<void> {
    const isChat = request.path.includes('/chat/');
    const chunk = (text: string, finish_reason: string | null = null) =>
      event({
        id: 'chatcmpl-0123456789abcdef0123456789abcdef',
        object: isChat ? 'chat.completion.chunk' : 'text_completion',
        created: 1_790_000_000,
        model,
        choices: [{ index: 0, ...(isChat ? { delta: { content: text } } : { text }), logprobs: null, finish_reason }],
      });
    const token = chunk(' word'.repeat(tokensPerChunk));
    const tokens = replyTokens(request.body.max_tokens);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(chunk(''));

    const place = seen.requests.length;
    while (options.holdsBack?.(place) && !response.destroyed) await sleep(10);

    // Tokens are due at fixed times, so that one late timer does not delay the rest.
    let dueAtMs = performance.now() + (typeof firstTokenMs === 'number' ? firstTokenMs : firstTokenMs(request));
    for (let sent = 0; sent < tokens && !response.destroyed; sent += tokensPerChunk) {
      if (dueAtMs > performance.now()) await sleep(dueAtMs - performance.now());
      response.write(token);
      dueAtMs += tokenMs * tokensPerChunk;
    }
    response.write(chunk('', tokens < request.body.max_tokens ? 'stop' : 'length'));
    const usage = { prompt_tokens: countPromptTokens(request.prompt), completion_tokens: tokens };
    if (request.body.stream_options) response.write(event({ choices: [], usage }));
    response.end('data: [DONE]\n\n');
  }

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const path = incoming.url ?? '';
    const { authorization } = incoming.headers;
    if (options.apiKey && authorization !== `Bearer ${options.apiKey}`) {
      return replyJson(response, 401, { error: { message: `Incorrect key: ${authorization}` } });
    }
    if (path === '/v1/models') return replyJson(response, 200, { data: [{ id: model, owned_by: ownedBy }] });
    if (!/^\/v1(\/chat)?\/completions$/.test(path)) return replyJson(response, 404, { detail: 'Not Found' });

    const { prompt, messages, ...body } = (await json(incoming)) as MockRequest['body'] & {
      prompt?: string;
      messages?: { content: string }[];
    };
    const request = { path, body, prompt: prompt ?? messages?.[0]?.content ?? '' };
    seen.requests.push(request);
    if (options.intercept?.(request, response)) return;
    seen.open++;
    await inTurn(() => stream(request, response));
    seen.open--;
  }

  const server = options.tls ? createTlsServer(options.tls) : createServer();
  server.on('request', (incoming, response) => answer(incoming, response).catch(() => response.destroy()));
  server.on('connection', (socket) => {
    seen.sockets++;
    seen.openSockets++;
    socket.on('close', () => seen.openSockets--);
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 2048 }), 'listening');
  const { port } = server.address() as AddressInfo;

  return {
    url: `${options.tls ? 'https' : 'http'}://127.0.0.1:${port}/v1`,
    port,
    seen,
    /** As abruptly as a crash. */
    async close(): Promise<void> {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
