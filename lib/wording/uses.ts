import type { FieldPath } from '../scenario/paths';
import type { Use } from '../scenario/uses';

const NO_SOURCE = 'Assumed: no source gives this for a workplace.';
const AZURE = "Azure's conversation trace, 2023.";
const RAG_PULSE = 'RAGPulse, 2025: one university, one week.';
const TRACE_LAB = 'TraceLab, 2026: 43 developers.';
const COPILOT = "GitHub Copilot's agent trace, June 2026, which leaves out enterprises.";
const TEAM_PEAK = "Assumed. It falls as a team grows, to match Anthropic's suggested rate limits for heavy use.";

/** Where each starting figure of a use comes from. */
export const ORIGINS: Record<Use, { [Path in FieldPath]?: string }> = {
  chat: {
    'traffic.people.requestsPerDay': `${NO_SOURCE} ChatGPT's weekly users sent 3.7 in 2025.`,
    'traffic.inputTokens': AZURE,
    'traffic.outputTokens': AZURE,
    'traffic.peakToMean': "Assumed to follow one site's working day, as RAGPulse does.",
    'traffic.sharedPrefixShare': 'Assumed: no cache hits.',
  },
  rag: {
    'traffic.people.requestsPerDay': NO_SOURCE,
    'traffic.inputTokens': RAG_PULSE,
    'traffic.outputTokens': RAG_PULSE,
    'traffic.peakToMean': RAG_PULSE,
    'traffic.sharedPrefixShare': `${RAG_PULSE} With an unlimited cache.`,
  },
  'coding-agent': {
    'traffic.people.requestsPerDay': `${NO_SOURCE} About two sessions of 82 steps.`,
    'traffic.people.shareAtPeak': TEAM_PEAK,
    'traffic.people.secondsBetweenTurns': `${TRACE_LAB} The mean wait for a tool.`,
    'traffic.people.historyShare': TRACE_LAB,
    'traffic.inputTokens': `${TRACE_LAB} The median.`,
    'traffic.outputTokens': 'Assumed. Published medians are 214 and 317, with a long tail.',
  },
  'light-coding-agent': {
    'traffic.people.requestsPerDay': `${COPILOT} A mean of 14M input tokens per week, second-hand.`,
    'traffic.people.shareAtPeak': TEAM_PEAK,
    'traffic.people.secondsBetweenTurns': 'Assumed to be that of heavy use.',
    'traffic.people.historyShare': COPILOT,
    'traffic.inputTokens': COPILOT,
    'traffic.outputTokens': COPILOT,
  },
};
