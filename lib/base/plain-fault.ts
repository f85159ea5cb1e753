import type { z } from 'zod';
import { formatList } from './format';

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

const COUNTED: Record<string, string> = { array: 'item', string: 'character' };

function describeBound(origin: string, bound: string, limit: number | bigint): string {
  const noun = COUNTED[origin];
  const amount = `${bound} ${limit.toLocaleString('en-US')}`;
  return noun ? `must have ${amount} ${noun}${limit === 1 ? '' : 's'}` : `must be ${amount}`;
}

/** For `safeParse`'s `error` option: words for every fault that a schema does not word itself. */
export function plainFault(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'is missing' : `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case 'too_big':
      return describeBound(issue.origin, issue.inclusive === false ? 'less than' : 'at most', issue.maximum);
    case 'too_small':
      return describeBound(issue.origin, issue.inclusive === false ? 'more than' : 'at least', issue.minimum);
    case 'invalid_value':
      return `must be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.map((value) => JSON.stringify(value)).join(', ')}`;
    case 'invalid_format':
      return issue.format === 'date' ? 'must be a date, such as 2026-10-19' : 'is not written in the expected form';
    case 'unrecognized_keys':
      return `has no field named ${formatList(issue.keys)}`;
    case 'invalid_key':
      return 'is not a name that can be used here';
    default:
      return 'is not a value that can be used here';
  }
}
