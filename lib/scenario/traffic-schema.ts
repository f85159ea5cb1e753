import { z } from 'zod';
import { isRecord } from '../base/collections';
import { formatList } from '../base/format';
import { sectionSchema } from './field-schemas';
import { FIELDS } from './fields';
import { USE_IDS, USES } from './uses';
import { VOLUME_UNITS } from './volume-units';

const { outputTokensPerMonth, people, sessions, batch } = FIELDS.traffic;

const hourlyProfile = z
  .array(z.number().min(0).max(1e12))
  .length(24, { error: 'needs one load for each of the 24 hours' })
  .refine((hours) => hours.some((load) => load > 0), { error: 'needs some load in at least one hour' });

const statedSchema = sectionSchema(
  // The default volume applies only where no other kind is given.
  { ...FIELDS.traffic, outputTokensPerMonth: { ...outputTokensPerMonth, default: undefined as number | undefined } },
  {
    people: sectionSchema(people, {}).optional(),
    sessions: sectionSchema(sessions, {}).optional(),
    batch: sectionSchema(batch, {}).optional(),
    hourlyProfile: hourlyProfile.nullable(),
  },
)
  .superRefine((traffic, context) => {
    const given = VOLUME_UNITS.filter((unit) => traffic[unit] !== undefined);
    if (given.length > 1) context.addIssue(`give only one kind of volume, not ${formatList(given)}`);
    const section = given.find((unit) => unit === 'people' || unit === 'sessions');
    for (const name of ['use', 'secondsBetweenTurns', 'historyShare'] as const) {
      const isMisplaced = section && name in FIELDS.traffic[section] && (traffic[name] ?? null) !== null;
      if (isMisplaced) context.addIssue({ code: 'custom', path: [name], message: `give it inside traffic.${section}` });
    }
  })
  .overwrite((traffic) =>
    VOLUME_UNITS.some((unit) => traffic[unit] !== undefined)
      ? traffic
      : { ...traffic, outputTokensPerMonth: outputTokensPerMonth.default },
  );

function filledFromUse(traffic: unknown): unknown {
  if (!isRecord(traffic)) return traffic;
  const { people, sessions } = traffic;
  const use = USE_IDS.find((id) => id === (isRecord(people) ? people.use : traffic.use));
  if (!use) return traffic;
  const { requestsPerPersonPerDay: requestsPerDay, turns } = USES[use];
  const shaped = { ...USES[use].traffic, ...traffic };
  if (isRecord(people)) return { ...shaped, people: { requestsPerDay, ...turns, ...people } };
  if (isRecord(sessions)) return { ...shaped, sessions: { historyShare: 0, ...turns, ...sessions } };
  return { ...turns, ...shaped };
}

/** A use fills in what is left out, ahead of the general defaults. */
export const trafficSchema = z.preprocess<unknown, typeof statedSchema, z.input<typeof statedSchema>>(
  filledFromUse,
  statedSchema,
);
