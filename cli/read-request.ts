import { type PlanRequest, requestInJson, requestInLink } from '@/lib/api/request';
import { isLink } from '@/lib/link/address';
import { MAX_SCENARIO_BYTES } from '@/lib/scenario/parse';
import { readTextFile } from './read-file';

/** A link, or a file of a scenario. A file may hold a link too: a long one does not fit on a command line. */
export function readRequest(argument: string): PlanRequest {
  if (isLink(argument)) return requestInLink(argument);
  const text = readTextFile(argument, MAX_SCENARIO_BYTES);
  return isLink(text) && !text.includes('{') ? requestInLink(text) : requestInJson(text);
}
