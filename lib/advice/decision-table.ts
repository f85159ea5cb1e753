import rows from '../../data/decision-table.json';
import type { Rule } from '../catalog/schema';

/** In order: the first match wins. */
export const RULES: readonly Rule[] = rows;

/** The choice when no rule speaks. */
export const DEFAULT_ENGINE = 'vllm';

export interface Situation {
  nonNvidia: boolean;
  firstDeployment: boolean;
  smallTeam: boolean;
  /** Null for a batch, which runs once. */
  modelChangesPerMonth: number | null;
  sharedPrefixShare: number;
  modelParamsB: number;
  /** Null where nothing is viable, so that no fleet was sized. */
  requestsAtOnce: number | null;
  replicas: number | null;
}

/** "About 14B" takes in Qwen3-14B, which has 14.8B parameters. */
const SMALL_MODEL_PARAMS_B = 15;

const CONDITIONS: Record<string, (situation: Situation) => boolean> = {
  'non-nvidia': ({ nonNvidia }) => nonNvidia,
  'first-deployment': ({ firstDeployment }) => firstDeployment,
  'frequent-changes': ({ modelChangesPerMonth, smallTeam }) => (modelChangesPerMonth ?? 0) >= 2 || smallTeam,
  'shared-prefix': ({ sharedPrefixShare }) => sharedPrefixShare >= 0.3,
  'single-request-latency': ({ modelParamsB, requestsAtOnce }) =>
    modelParamsB <= SMALL_MODEL_PARAMS_B && requestsAtOnce !== null && requestsAtOnce <= 4,
  'stable-high-load': ({ modelChangesPerMonth, replicas }) =>
    (modelChangesPerMonth ?? Infinity) <= 1 && (replicas ?? 0) > 1,
};

export const matchingRules = (situation: Situation): Rule[] => RULES.filter((rule) => CONDITIONS[rule.id]?.(situation));

/** The first matching rule that names an engine on offer decides. */
export function chooseByRule(
  rules: readonly Rule[],
  onOffer: readonly string[],
): { engine: string | null; rule: Rule | null } {
  for (const rule of rules) {
    const engine = rule.engines.find((id) => onOffer.includes(id));
    if (engine) return { engine, rule };
  }
  return { engine: onOffer.includes(DEFAULT_ENGINE) ? DEFAULT_ENGINE : (onOffer[0] ?? null), rule: null };
}
