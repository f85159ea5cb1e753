import { isRecord } from '../../base/collections';

/** Where exports keep their rows. The last five are ccusage's reports. */
const LISTS = ['data', 'results', 'requests', 'records', 'logs', 'daily', 'weekly', 'monthly', 'sessions', 'blocks'];
const OWN_COUNTS = ['output_tokens', 'outputTokens', 'completion_tokens'];

/** OpenTelemetry's own JSON lists a span's attributes as `{ "key": "a.b", "value": { "intValue": "7" } }`. */
function withAttributesByKey(record: Record<string, unknown>): unknown {
  if (!Array.isArray(record.attributes)) return record;
  const pairs = record.attributes.filter(isRecord);
  const entries = pairs.map(({ key, value }) => [key, isRecord(value) ? Object.values(value)[0] : value]);
  return { ...record, attributes: Object.fromEntries(entries) };
}

/** The rows that a JSON value stands for: itself, or the records in an export such as `{ "data": [...] }`. */
export function recordsIn(value: unknown): unknown[] {
  if (!isRecord(value)) return [value];
  // A request may hold lists of its own, such as search results.
  if (value.usage || OWN_COUNTS.some((key) => key in value)) return [withAttributesByKey(value)];
  const { resourceSpans, scopeSpans, scope, spans, projects, totals, results, ...fields } = value;
  const byProject = totals && isRecord(projects) ? Object.values(projects).flat() : undefined;
  const list = [resourceSpans, scopeSpans, scope && spans, byProject, ...LISTS.map((key) => value[key])].find(
    (each): each is unknown[] => Array.isArray(each) && isRecord(each[0]),
  );
  if (!list) return [withAttributesByKey(value)];
  // OpenAI's and Anthropic's usage APIs give the times once for all the results of a bucket.
  const times = list === results ? Object.entries(fields).filter(([key]) => /^(start|end)/i.test(key)) : [];
  return list.filter(isRecord).flatMap((row) => recordsIn({ ...Object.fromEntries(times), ...row }));
}
