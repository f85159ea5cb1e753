import fitted from '../../data/sessions.json';
import { kvPoolTokens } from './memory';
import type { Server } from './server';
import type { Workload } from './types';

/** Fitted to published agent runs by `npm run scorecard`. */
export interface SessionFit {
  /** The pool that a session needs, over its mean context. Long sessions and sub-agents make it far more than 1. */
  poolPerContext: number;
  /** Past that, hits fall as this power of the overload. */
  steepness: number;
}

const SESSION_FIT: SessionFit = fitted;

/** How many histories of the mean length one replica's pool holds. A prefix that all share is stored once. */
export function historiesInPool(server: Server, workload: Workload): number {
  const { inputTokens, outputTokens, sharedPrefixShare } = workload;
  const sharedTokens = inputTokens * sharedPrefixShare;
  return Math.max(0, kvPoolTokens(server, workload) - sharedTokens) / (inputTokens + outputTokens - sharedTokens);
}

/** The most sessions that keep their histories. A lone session has nobody to evict it. */
export const sessionsHeld = (histories: number, fit = SESSION_FIT): number =>
  Math.max(histories / fit.poolPerContext, Math.min(1, Math.floor(histories)));

/** The share of the possible hits that a replica gets with so many sessions. */
export const shareOfHistoryHit = (sessions: number, histories: number, fit = SESSION_FIT): number =>
  Math.min(1, (sessionsHeld(histories, fit) / sessions) ** fit.steepness);

/** The sessions at which half the hits are lost. */
export const cliffSessions = (histories: number, fit = SESSION_FIT): number =>
  sessionsHeld(histories, fit) * 2 ** (1 / fit.steepness);
