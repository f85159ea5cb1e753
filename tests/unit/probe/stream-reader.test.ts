import fc from 'fast-check';
import { expect, test } from 'vitest';
import { event } from '../../support/mock-engine';
import { DONE, delta, replyOf, usage } from './support';

const text = delta({ content: 'a' });
const read = (body) => replyOf([[1, body]]);

test.each([
  ['llama.cpp chat', delta({ role: 'assistant', content: null }) + text + text + delta({}, 'length') + usage(2) + DONE],
  [
    'llama.cpp completions, with usage beside a choice',
    event({ choices: [{ text: 'a' }] }).repeat(2) +
      event({ choices: [{ text: '', finish_reason: 'length' }], usage: { completion_tokens: 2 } }),
  ],
  [
    'Ollama completions, with zeros until the end',
    event({ choices: [{ text: 'a' }], usage: { completion_tokens: 0 } }).repeat(2) + usage(2) + DONE,
  ],
  ['running usage, which is never summed', text + usage(1) + text + usage(2) + DONE],
  ['reasoning under both names', delta({ reasoning: 'a', reasoning_content: 'a' }) + text + usage(2) + DONE],
  ['a tool call', delta({ tool_calls: [{ function: { name: 'f' } }] }) + text + usage(2) + DONE],
  ['CRLF line ends', (text + text + usage(2) + DONE).replaceAll('\n', '\r\n')],
  [
    'no space after the colon, and one after the JSON',
    (text + text + usage(2) + DONE).replaceAll('data: ', 'data:').replaceAll('}\n', '} \n'),
  ],
  ['no blank line at the end', text + text + delta({}, 'stop') + usage(2).trimEnd()],
])('reads %s', (_, body) => {
  expect(read(body)).toMatchObject({ status: 'completed', chunks: 2, usage: { outputTokens: 2 } });
});

test.each([
  ['no finish reason and no [DONE]', text, 'dropped'],
  ['half an event', `${text}data: {"choi`, 'dropped'],
  ['finish reason abort', text + delta({}, 'abort') + DONE, 'server-error'],
  ['a named error event', `${text}event: error\ndata: out of memory\n\n`, 'server-error'],
  ['an error field', `${text}error: {"message":"out of memory"}\n\n`, 'server-error'],
  ['an error object', event({ object: 'error', message: 'maximum context length is 4096' }), 'context-overflow'],
  ['no tokens', delta({ role: 'assistant' }) + delta({}, 'stop') + DONE, 'empty'],
  ['no body', '', 'empty'],
  ['a web page', '\n<!doctype html><p>Sign in', 'html'],
  ['a reply that is not streamed', '{"choices":[{"text":"a"}]}', 'malformed'],
  ['an event that is not JSON', 'data: hello\n\n', 'malformed'],
  ['an endless line', `data: ${'x'.repeat(300_000)}`, 'too-large'],
])('fails on %s', (_, body, cause) => {
  expect(read(body).fault.cause).toBe(cause);
});

test('it does not matter where the network splits a stream', () => {
  const body = `: hi\r\n\r\n${text}${delta({ content: 'é漢' }, 'length')}${usage(3)}${DONE}`;
  fc.assert(
    fc.property(fc.array(fc.nat(body.length)), (cuts) => {
      const ends = [...cuts.toSorted((a, b) => a - b), body.length];
      expect(replyOf(ends.map((end, i) => [1, body.slice(ends[i - 1] ?? 0, end)]))).toEqual(read(body));
    }),
  );
});

test('no JSON makes it throw, or yields a count that is no count', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (junk) => {
      const odd = event({ choices: [{ delta: junk }], usage: { completion_tokens: junk } }) + event({ choices: junk });
      const tokens = read(text + odd + DONE).usage?.outputTokens ?? 1;
      expect(Number.isInteger(tokens) && tokens > 0).toBe(true);
    }),
  );
});
