import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { event, replyJson } from '../../support/mock-engine';
import { delta, mockEngine, probe } from './support';

const KEY = 'sk-test-0123456789';
const status = (code, message) => (_, response) => replyJson(response, code, { error: { message } });

async function expectFault(endpoint, cause, advice, settings = {}) {
  const result = await probe({ url: endpoint.url, apiKey: KEY }, settings);
  expect(result.ending.fault).toEqual({ cause, message: expect.stringMatching(advice) });
  expect(JSON.stringify(result)).not.toMatch(/sk-test|127\.0\.0\.1/);
  return result;
}

function keepAliveForEver(_, response) {
  response.write(delta({ content: 'a' }));
  const timer = setInterval(() => response.write(': keep-alive\n\n'), 20);
  return response.on('close', () => clearInterval(timer));
}

test.each([
  ['not-found', status(404, "model 'mock' not found"), /Check the URL.*model 'mock' not found/],
  ['rate-limited', status(429, 'slow down'), /Lower the load/],
  ['context-overflow', status(400, 'request (3001 tokens) exceeds the available context size'), /Shorten.*3001/],
  ['context-overflow', status(400, "This model's maximum context length is 4096 tokens"), /Shorten/],
  ['context-overflow', status(400, 'Input length (9001 tokens) exceeds the maximum allowed length (8186)'), /Shorten/],
  ['rejected', status(400, `no quota for ${KEY.slice(0, -3)}... or ${KEY.slice(5)}`), /for \[key\]\.\.\. or \[key\]\)/],
  ['server-error', status(500, `${'x'.repeat(230)} ${KEY} at 127.0.0.1`), /Check its log.*\[key\]/],
  ['server-error', (_, response) => response.end(event({ error: `${KEY} at 127.0.0.1` })), /\[key\] at \[host\]/],
  ['html', (_, response) => response.end('<html><body>Sign in</body></html>'), /Use the URL of the/],
  ['too-large', (_, response) => response.end(': padding\n'.repeat(300_000)), /Check that the URL/],
  ['stalled', keepAliveForEver, /Check the server’s log/],
  ['stalled', () => 'never answered', /raise the stall limit/],
])('%s says what to do', async (cause, intercept, advice) => {
  await expectFault(await mockEngine({ intercept }), cause, advice, { stallSeconds: cause === 'stalled' ? 0.2 : 30 });
});

test('a wrong key is not echoed, though the server echoes it', async () => {
  await expectFault(await mockEngine({ apiKey: 'another' }), 'unauthorized', /Check that the key.*401/);
});

test('a refused connection', async () => {
  const engine = await mockEngine();
  await engine.close();
  await expectFault(engine, 'refused', /Check the port.*server is running/);
});

test('a redirect is not followed', async () => {
  const other = await mockEngine();
  const location = `${other.url}/chat/completions`;
  const engine = await mockEngine({ intercept: (_, response) => response.writeHead(307, { location }).end() });
  await expectFault(engine, 'redirect', /never follows/);
  expect(other.seen.sockets).toBe(0);
});

test('https to a plain port', async () => {
  await expectFault({ url: (await mockEngine()).url.replace('http', 'https') }, 'not-tls', /Try http:/);
});

const selfSigned = spawnSync(
  'openssl',
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout -'.split(' '),
);

test.skipIf(selfSigned.error)('a bad certificate, to which nothing is sent', async () => {
  const engine = await mockEngine({ tls: { key: selfSigned.stdout, cert: selfSigned.stdout } });
  await expectFault(engine, 'certificate', /NODE_EXTRA_CA_CERTS/);
  expect(engine.seen.requests).toEqual([]);
});

test('a server killed mid-run leaves the finished levels, and ends the sweep', async () => {
  // 3 requests open, 1 + 8 make the first level, and 2 warm the second up.
  const engine = await mockEngine({
    intercept: (_, response) =>
      engine.seen.requests.length === 17 && response.write(delta({ content: 'a' }), engine.close),
  });
  const result = await probe(engine, { concurrency: [1, 2, 4], requestsPerLevel: 8 });
  expect(result.runs).toMatchObject([{ completed: 8, failed: 0 }, { concurrency: 2 }]);
  expect(result.runs[1].failures.map(({ cause }) => cause)).toContain('dropped');
  expect(result.ending.fault.message).toMatch(/crashed/);
});

test('one failure in eight is counted, and the sweep goes on', async () => {
  const engine = await mockEngine({
    intercept: (request, response) => engine.seen.requests.length % 8 === 0 && status(503, 'busy')(request, response),
  });
  const { runs, ending } = await probe(engine, { concurrency: [1, 2], requestsPerLevel: 8 });
  expect([runs.map((run) => run.failed), ending]).toEqual([[1, 1], { reason: 'finished' }]);
});
