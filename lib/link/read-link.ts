import { z } from 'zod';
import { isRecord } from '../base/collections';
import { ENGINES } from '../catalog/catalog';
import { withSection } from '../scenario/edit';
import { parseScenario, ScenarioError } from '../scenario/parse';
import type { Scenario } from '../scenario/schema';
import { LinkError, tokenIn } from './address';
import { expand } from './compress';
import { unpack } from './contents';
import { LINK_VERSION } from './migrations';
import type { OpenedLink } from './opening';
import { patchFrom } from './patch';
import { damagedLink, parseToken, type Token } from './token';

const contentsSchema = z.object({
  benchmarksDate: z.iso.date(),
  efforts: z.record(z.string(), z.record(z.string(), z.number())),
  scenario: z.looseObject({}),
  pinned: z.looseObject({}).nullable(),
});
type CheckedContents = z.infer<typeof contentsSchema>;

/** The first version of links that was made under today's method. */
const METHOD_SINCE_VERSION = 3;

function contentsOf({ version, body }: Token): CheckedContents {
  try {
    return contentsSchema.parse(unpack(JSON.parse(expand(body)), version));
  } catch (error) {
    throw error instanceof LinkError ? error : damagedLink();
  }
}

/** Where an engine's default effort has changed since the link was made, the sender's becomes an override. */
function withEffortsOfItsDay(scenario: Scenario, efforts: CheckedContents['efforts']): Scenario {
  const changed = ENGINES.flatMap(({ id, change }) => {
    const difference = patchFrom(change, efforts[id]);
    return isRecord(difference) ? [[id, { ...difference, ...scenario.operations.engines[id] }]] : [];
  });
  if (changed.length === 0) return scenario;
  const engines = { ...scenario.operations.engines, ...Object.fromEntries(changed) };
  return parseScenario(withSection(scenario, 'operations', { engines }));
}

/** Opens a link or a whole URL. If it cannot, it throws a `LinkError` that names the cause. */
export function readLink(link: string): OpenedLink {
  const token = tokenIn(link);
  if (token === null) throw new LinkError('empty', 'This link holds no scenario: it has no "s" parameter.');
  const parsed = parseToken(token, LINK_VERSION);
  const { scenario, pinned, efforts, benchmarksDate } = contentsOf(parsed);
  const isFromOlderMethod = parsed.version < METHOD_SINCE_VERSION;
  const open = (input: unknown) => withEffortsOfItsDay(parseScenario(input), efforts);
  try {
    return { scenario: open(scenario), pinned: pinned && open(pinned), benchmarksDate, isFromOlderMethod };
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    throw new LinkError(
      'invalid',
      `This release cannot read the scenario in this link, which may come from a newer one.\n${error.message}`,
    );
  }
}
