import { writeFileSync } from 'node:fs';

/** Writes `data/NAME.json`, with each list of numbers on one line. */
export function writeData(name: string, value: unknown): void {
  const json = JSON.stringify(value, null, 2).replace(/\[[-\d\s,.]*\]/g, (list) => list.replace(/\s/g, ''));
  writeFileSync(`data/${name}.json`, `${json}\n`);
}
