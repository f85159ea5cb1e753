import { describe, expect, test } from 'vitest';
import { checkedAddresses } from '@/lib/probe/address-policy';
import { parseBaseUrl, parseEndpoint } from '@/lib/probe/endpoint';

// Pure functions only: nothing here resolves a name or opens a socket.
const check = (host, answers = ['10.0.0.5']) => checkedAddresses(new URL(`http://${host}/v1`), async () => answers);

describe('the address policy', () => {
  test.each([
    '169.254.169.254',
    '169.254.169.254.',
    '169.254.170.2',
    '2852039166',
    '0xa9fea9fe',
    '0251.0376.0251.0376',
    '169.254.43518',
    '１６９.２５４.１６９.２５４',
    '[::ffff:169.254.169.254]',
    '[::ffff:0:a9fe:a9fe]',
    '[::a9fe:a9fe]',
    '[64:ff9b::a9fe:a9fe]',
    '[2002:a9fe:a9fe::1]',
    '[fe80::1]',
    '[FD00:EC2:0::254]',
    '[fd20:ce::254]',
    '100.100.100.200',
    '168.63.129.16',
    '192.0.0.192',
    '224.0.0.1',
    'Metadata.Google.Internal.',
  ])('refuses %s', async (host) => {
    await expect(check(host)).rejects.toThrow(/never contacts/);
  });

  test.each([[['169.254.169.254']], [['10.0.0.5', 'fe80::1%eth0']], [['::ffff:169.254.0.1']], [['0.0.0.0']], [[]]])(
    'refuses a name that resolves to %j',
    async (answers) => {
      await expect(check('gpu.example', answers)).rejects.toThrow(/never contacts/);
    },
  );

  test.each([
    ['127.0.0.1', '127.0.0.1'],
    ['[::1]', '::1'],
    ['192.168.1.9', '192.168.1.9'],
    ['100.64.0.7', '100.64.0.7'],
    ['[fd12::1]', 'fd12::1'],
    ['gpu.example', '10.0.0.5'],
  ])('allows %s', async (host, address) => {
    expect(await check(host)).toEqual([address]);
  });
});

describe('an endpoint as people type it', () => {
  test.each([
    [' localhost:8000 ', 'http://localhost:8000/v1'],
    ['http://0.0.0.0:8000/v1/', 'http://127.0.0.1:8000/v1'],
    ['https://gpu.example/llm/v1/chat/completions', 'https://gpu.example/llm/v1'],
    ['https://gpu.example/v2/abc/openai', 'https://gpu.example/v2/abc/openai/v1'],
    ['https://gpu.example/v1beta/openai/', 'https://gpu.example/v1beta/openai'],
    ['gpu.example', 'https://gpu.example/v1'],
    ['gpu.example.com:443', 'https://gpu.example.com/v1'],
    ['gpu.example.com:8000/v1', 'https://gpu.example.com:8000/v1'],
    ['localhost.example.com:8000', 'https://localhost.example.com:8000/v1'],
    ['203.0.113.9:8000', 'https://203.0.113.9:8000/v1'],
    ['[2001:db8::1]:8000', 'https://[2001:db8::1]:8000/v1'],
    ['10.0.0.5:8443', 'https://10.0.0.5:8443/v1'],
    ['10.0.0.5:8000', 'http://10.0.0.5:8000/v1'],
    ['[::1]:8000', 'http://[::1]:8000/v1'],
    ['0.0.0.0:8000', 'http://127.0.0.1:8000/v1'],
    ['vllm:8000', 'http://vllm:8000/v1'],
    ['vllm.llm.svc.cluster.local:8000', 'http://vllm.llm.svc.cluster.local:8000/v1'],
  ])('%s', (typed, url) => expect(parseBaseUrl(typed).href).toBe(url));

  test.each([
    { url: '' },
    { url: 'file:///secret' },
    { url: 'http://me:secret@gpu.example' },
    { url: 'http://gpu.example?key=secret' },
    { url: 'gpu.example', apiKey: 'secret\r\nx: y' },
  ])('%j is refused without being repeated', (input) => {
    expect(() => parseEndpoint(input)).toThrow(/^(?!.*secret).*(URL|key)/);
  });

  test('a key may come with its scheme and a line end', () => {
    expect(parseEndpoint({ url: 'gpu.example', apiKey: 'Bearer abc\n' }).apiKey).toBe('abc');
  });
});
