import { InvalidArgumentError, Option } from 'commander';
import type { Limit } from '@/lib/scenario/limits';
import { readField } from '@/lib/scenario/typed-number';

/** Reads a flag's number as the page reads a field's. */
export const within = (limit: Limit) => (text: string) => {
  const read = readField(text, { limit });
  if ('error' in read) throw new InvalidArgumentError(read.error);
  return read.value;
};

export const idOption = (flags: string, about: string, rows: readonly { id: string }[]): Option =>
  new Option(flags, about).choices(rows.map((row) => row.id));

export const flagOf = (option: string): string => `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
