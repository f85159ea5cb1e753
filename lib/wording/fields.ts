import { isRecord } from '../base/collections';
import { formatCompact, formatCount, formatDate, formatNumber } from '../base/format';
import { ENGINES, GPUS, MODELS, SOURCES } from '../catalog/catalog';
import { hostedProviderName } from '../catalog/hosted-list';
import { providerName } from '../catalog/price-lists';
import { type Field, fieldsIn } from '../scenario/field-kinds';
import { EFFORT_FIELDS, FIELDS } from '../scenario/fields';
import { modelOf } from '../scenario/model';
import { type FieldPath, valueAt } from '../scenario/paths';
import type { Scenario } from '../scenario/schema';
import { formatField } from '../scenario/typed-number';

const NONE = 'none';

const NAMES = new Map<string, string>([
  ...[...ENGINES, ...GPUS, ...MODELS, ...SOURCES].map(({ id, name }) => [id, name] as const),
  ...Object.entries(EFFORT_FIELDS).map(([key, { label, unit }]) => [key, `${label.toLowerCase()} (${unit})`] as const),
  ['cachedInput', 'cached input'],
]);

/** Any structured value, with ids as their names. */
function describeStructure(value: unknown): string {
  if (typeof value === 'number') return value >= 1e6 ? formatCompact(value) : formatNumber(value);
  if (Array.isArray(value)) return value.map(describeStructure).join(', ');
  if (!isRecord(value)) return NAMES.get(String(value)) ?? String(value);
  return Object.entries(value)
    .map(([key, item]) => `${NAMES.get(key) ?? key} ${describeStructure(item)}`)
    .join(', ');
}

/** Fields that would be too long, or unclear, if spelled out. */
const SUMMARIES: { [Path in FieldPath<'structured'>]?: (scenario: Scenario) => string | undefined } = {
  customModel: ({ customModel }) => customModel?.name,
  checkpoint: (scenario) =>
    `from a config.json, with a context of ${formatNumber(modelOf(scenario).maxContextTokens)} tokens`,
  fineTune: ({ fineTune }) => fineTune?.name,
  curves: ({ curves }) => formatCount(curves.length, 'curve'),
  currency: ({ currency }) => `${formatNumber(currency?.perUsd)} ${currency?.code} per US dollar`,
  'traffic.hourlyProfile': () => '24 hours',
  'prices.provider': ({ prices }) => providerName(prices.provider ?? ''),
  'prices.hostedProvider': ({ prices }) => hostedProviderName(prices.hostedProvider ?? ''),
  'prices.listed': ({ prices }) => `as of ${formatDate(prices.listed?.date)}`,
  'prices.listedHosted': ({ prices }) => `as of ${formatDate(prices.listedHosted?.date)}`,
  'prices.listedClosed': ({ prices }) => `as of ${formatDate(prices.listedClosed?.date)}`,
  'ownership.listed': () => 'as in the link',
};

export const isUnset = (value: unknown): boolean =>
  value === null ||
  value === undefined ||
  value === false ||
  (typeof value === 'object' && Object.keys(value).length === 0);

export const SCENARIO_FIELDS = fieldsIn(FIELDS);

export function describeField(scenario: Scenario, path: string, field: Field): string {
  const value = valueAt(scenario, path);
  if (field.kind === 'flag') return value ? 'yes' : 'no';
  if (field.kind === 'choice') return field.choices.find(({ id }) => id === value)?.name ?? NONE;
  if (field.kind === 'number') {
    if (typeof value !== 'number') return field.whenEmpty ?? NONE;
    const { unit = '' } = field;
    return `${formatField(value, unit)}${/^[a-z]/i.test(unit) ? ' ' : ''}${unit}`;
  }
  if (isUnset(value)) return path === 'gpus' || path === 'engines' ? 'all' : NONE;
  return SUMMARIES[path as FieldPath<'structured'>]?.(scenario) ?? describeStructure(value);
}
