import { expect, it } from 'vitest';
import { BodyBuffers } from '@/server/probe/body-buffers';

it('uses memory again only once it is released, and only where the body fits', () => {
  const buffers = new BodyBuffers();
  const [first, second] = [buffers.holding('a longer body'), buffers.holding('é')];
  buffers.release(first);
  const third = buffers.holding('short');
  expect(third.buffer).toBe(first.buffer);
  expect([second, third].map(String)).toEqual(['é', 'short']);
  buffers.release(third);
  expect(String(buffers.holding('é'.repeat(600)))).toBe('é'.repeat(600));
});
