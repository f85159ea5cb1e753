import type { Command } from 'commander';
import { type EstimateReport, reportEstimate } from '@/lib/api/estimate-report';
import { formatNumber } from '@/lib/base/format';
import type { LoadQuery } from '@/lib/performance/estimate';
import { curvesOfModel } from '@/server/benchmarks';
import { printNote, printResult, renderTable } from '../output';
import { readTextFile } from '../read-file';
import { OPTIONAL_QUERY_COLUMNS, QUERY_COLUMNS, readQueries } from '../read-queries';

const MAX_QUERY_BYTES = 5_000_000;
const HEADER = [
  'Row',
  'Model',
  'Set-up',
  'In/out',
  'Concurrency',
  'Evidence',
  'Output tokens/s',
  '80% range',
  'TPOT ms',
  'TTFT ms',
  'KV pool tokens',
];

function figuresOf(report: EstimateReport): string[] {
  if (report.evidence === 'unavailable') return [];
  const range = `${formatNumber(report.outputTokPerSLow)} to ${formatNumber(report.outputTokPerSHigh)}`;
  const rest = [report.tpotMs, report.ttftMs, report.kvPoolTokens].map((figure) => formatNumber(figure));
  return [formatNumber(report.outputTokPerS), range, ...rest];
}

function asText(answers: { query: LoadQuery; report: EstimateReport }[]): string {
  const rows = answers.map(({ query: { server, workload, concurrency }, report }, index) => [
    String(index + 1),
    server.model.id,
    `${server.gpusPerReplica} x ${server.gpu.id}, ${server.engine.id}, ${server.precision}`,
    `${workload.inputTokens}/${workload.outputTokens}`,
    formatNumber(concurrency),
    report.evidence,
    ...figuresOf(report),
  ]);
  const reasons = answers.flatMap(({ report }, index) => (report.reason ? `\nRow ${index + 1}: ${report.reason}` : []));
  return [renderTable(HEADER, rows, [1, 2, 5]), reasons.join('')].filter(Boolean).join('\n');
}

export function addEstimateCommand(program: Command): void {
  program
    .command('estimate')
    .description('give throughput and latency, with a range, for each row of a table')
    .argument(
      '<queries>',
      `a CSV file with the columns ${QUERY_COLUMNS.join(',')} and optionally ${OPTIONAL_QUERY_COLUMNS.join(',')}, or - for standard input`,
    )
    .option('--json', 'print JSON')
    .action((path: string, options: { json?: boolean }) => {
      const answers = readQueries(readTextFile(path, MAX_QUERY_BYTES)).map((query) => ({
        query,
        report: reportEstimate(query, curvesOfModel(query.server.model.id)),
      }));
      const reports = answers.map(({ report }) => report);
      printResult(options, reports, () => asText(answers));
      for (const [index, { warnings }] of reports.entries()) {
        for (const { message } of warnings) printNote(`warning: row ${index + 1}: ${message}`);
      }
    });
}
