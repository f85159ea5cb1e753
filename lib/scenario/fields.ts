import '../base/zod-config';
import { z } from 'zod';
import { formatCompact } from '../base/format';
import { unknownIdMessage } from '../catalog/catalog';
import type { Limit } from './limits';

export function numberWithin({ min, max, whole }: Limit): z.ZodNumber {
  const error = `must be a ${whole ? 'whole ' : ''}number from ${formatCompact(min)} to ${formatCompact(max)}`;
  return (whole ? z.int({ error }) : z.number({ error })).min(min, { error }).max(max, { error });
}

export function idOf(kind: string, rows: readonly { id: string }[]): z.ZodType<string, string> {
  return z.enum(
    rows.map((row) => row.id),
    {
      error: ({ input }) =>
        input instanceof Object ? `must be one ${kind}'s id` : unknownIdMessage(kind, String(input ?? null), rows),
    },
  );
}

/** A map keyed by catalogue ids, which names the key that it does not know. */
export function recordOf<Value extends z.ZodType>(kind: string, rows: readonly { id: string }[], value: Value) {
  return z.record(z.string(), value).superRefine((record, context) => {
    for (const key of Object.keys(record)) {
      if (!rows.some((row) => row.id === key)) context.addIssue(unknownIdMessage(kind, key, rows));
    }
  });
}
