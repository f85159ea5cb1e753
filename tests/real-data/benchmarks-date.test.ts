import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { canonicalJson } from '@/lib/base/collections';
import { BENCHMARKS_DATE } from '@/lib/link/benchmarks-date';
import { allCurves } from '@/server/benchmarks';

// If the data changed, set BENCHMARKS_DATE to today, and then put both new values here.
it('moves the date of the benchmark data whenever the data changes', () => {
  const digest = createHash('sha256').update(canonicalJson(allCurves())).digest('hex').slice(0, 16);
  expect([BENCHMARKS_DATE, digest]).toEqual(['2026-12-27', 'c0b919bc29853e1a']);
});
