import { type OwnText, randomSerial, randomWords } from '../prompts';
import type { ArrivalSettings } from '../settings';

export interface Turn {
  inputTokens: number;
  text: OwnText;
}

/** A session's longest context over its mean. Wider would overflow a context that the plan thinks ample. */
const LONGEST = { aim: 1.25, most: 1.5 };

/**
 * The context of each turn of one session, over the mean. All that is new in a session adds up to its last context, so
 * its number of turns is what makes `historyShare` of all its tokens repeats.
 */
export function contextsOfSession(historyShare: number, longestAllowed = Infinity): number[] {
  const newShare = 1 - historyShare;
  const turns = Math.round(Math.min(LONGEST.aim, longestAllowed) / newShare);
  if (turns < 2) return [1];
  const spread = Math.max(0, Math.min(LONGEST.most, longestAllowed, turns * newShare) - 1);
  return Array.from({ length: turns }, (_, turn) => 1 - spread + (2 * spread * turn) / (turns - 1));
}

/** Sessions take turns in order. They start spread over their lives, and one that ends makes way for a new one. */
export function turnsOfSessions(
  { count, historyShare, longestInputTokens = Infinity }: NonNullable<ArrivalSettings['sessions']>,
  meanInputTokens: number,
): () => Turn {
  const contexts = contextsOfSession(historyShare, longestInputTokens / meanInputTokens);
  // One text serves them all: a prefix cache matches nothing past a session's own serial number.
  const story: string[] = [];
  function words(length: number): string[] {
    for (const word of randomWords(Math.max(0, length - story.length))) story.push(word);
    return story.slice(0, length);
  }
  const serials: string[] = [];
  let taken = 0;
  return () => {
    const session = taken % count;
    const turn = (Math.floor(taken / count) + Math.floor((session * contexts.length) / count)) % contexts.length;
    taken++;
    const serial = (turn > 0 && serials[session]) || randomSerial();
    serials[session] = serial;
    return { inputTokens: Math.round(meanInputTokens * (contexts[turn] ?? 1)), text: { serial, words } };
  };
}
