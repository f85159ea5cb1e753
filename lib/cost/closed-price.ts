import { CLOSED_LIST } from '../catalog/closed-list';
import type { Prices } from '../scenario/prices';

/** The closed model's rates as a link carries them, else today's. Null if the scenario names none. */
export function closedOfferOf({ closedModel, listedClosed }: Prices): Prices['listedClosed'] {
  if (closedModel === null) return null;
  if (listedClosed?.model === closedModel) return listedClosed;
  const card = CLOSED_LIST.models[closedModel];
  return card ? { date: CLOSED_LIST.date, model: closedModel, ...card } : null;
}
