import { expect, test } from 'vitest';
import { assertMayProbe, probeAccess } from '@/server/probe/access';

// Pure functions only: nothing here resolves a name or opens a socket.
const started = { TOKENBILL_PROBE_SECRET: 'abc' };

test('whoever shows the secret may probe any host, listed or not', () => {
  expect(probeAccess(started, 'abc')).toEqual({ mode: 'local' });
  expect(probeAccess({ ...started, TOKENBILL_PROBE_HOSTS: 'gpu.example' }, 'abc')).toEqual({ mode: 'local' });
});

test.each([
  ['no-secret', started, null],
  ['no-secret', started, ''],
  ['no-secret', started, 'abcd'],
  ['no-secret', started, ['abc']],
  ['public', {}, undefined],
  ['public', { TOKENBILL_PROBE_SECRET: '' }, ''],
  ['public', { ...started, TOKENBILL_PUBLIC_URL: 'https://bill.example' }, 'abc'],
])('probes are off (%s) with %j and %j', (because, environment, shown) => {
  const access = probeAccess(environment, shown);
  expect(access).toEqual({ mode: 'off', because });
  expect(() => assertMayProbe(access, new URL('http://localhost:8000'))).toThrow(/off/);
});

test('anybody may probe the hosts that the operator lists, and no others', () => {
  const access = probeAccess({ TOKENBILL_PROBE_HOSTS: 'GPU.example, 10.0.0.5:8000 [fd12::1]:443' }, null);
  const attempt = (url) => () => assertMayProbe(access, new URL(url));
  for (const url of ['http://gpu.example:81', 'http://10.0.0.5:8000', 'https://[fd12::1]']) {
    expect(attempt(url)).not.toThrow();
  }
  for (const url of ['http://10.0.0.5:22', 'http://gpu.example.net', 'http://a.gpu.example', 'http://localhost']) {
    expect(attempt(url)).toThrow(/lists/);
  }
});
