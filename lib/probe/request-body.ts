import type { ProbeSettings } from './settings';

/** How to ask this server. Strict ones reject the two optional fields. */
export interface Dialect extends Pick<ProbeSettings, 'api' | 'model' | 'ignoreEos'> {
  asksForUsage: boolean;
}

export interface CompletionRequest {
  dialect: Dialect;
  /** Called once, so that the text is not held for as long as the reply takes. */
  writePrompt(): string;
  outputTokens: number;
}

export const routeOf = ({ api }: Dialect): string => (api === 'chat' ? '/chat/completions' : '/completions');

export function bodyOf({ dialect, writePrompt, outputTokens }: CompletionRequest): string {
  const prompt = writePrompt();
  return JSON.stringify({
    model: dialect.model,
    ...(dialect.api === 'chat' ? { messages: [{ role: 'user', content: prompt }] } : { prompt }),
    // The only name for the limit that every engine reads.
    max_tokens: outputTokens,
    stream: true,
    ...(dialect.asksForUsage && { stream_options: { include_usage: true } }),
    ...(dialect.ignoreEos && { ignore_eos: true }),
  });
}
