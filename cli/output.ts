/** Aligned columns: those named in `leftColumns` hold words, the rest figures. */
export function renderTable(header: string[], rows: string[][], leftColumns: number[] = [0]): string {
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  const pad = (cell: string, column: number) =>
    leftColumns.includes(column) ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0);
  return [header, ...rows].map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

/** Names from files and servers must not steer the terminal. */
const withoutControlCodes = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, '');

/** Standard output gets the result alone: JSON when asked for, else text for a person. */
export function printResult(options: { json?: boolean }, result: unknown, asText: () => string): void {
  process.stdout.write(`${options.json ? JSON.stringify(result, null, 2) : withoutControlCodes(asText())}\n`);
}

/** Progress, warnings and errors. */
export function printNote(message: string): void {
  process.stderr.write(`${withoutControlCodes(message)}\n`);
}
