import { createParser, type EventSourceMessage, type ParseError } from 'eventsource-parser';
import { type Fault, faultOf, faultOfErrorEvent, isHtml, reportsError } from './faults';
import { countOf, type Fields, fieldsOf, parseFields, textOf } from './json';
import { MAX_LINE_CHARACTERS } from './limits';
import type { Redact } from './redact';
import { type Delivery, NO_DELIVERY, type Usage } from './reply';

const KEPT_OPENING_CHARACTERS = 8192;

function usageOf(fields: Fields): Usage | null {
  // Ollama sends zeros until its last chunk.
  const outputTokens = countOf(fields.completion_tokens);
  if (!outputTokens) return null;
  return {
    inputTokens: countOf(fields.prompt_tokens) || null,
    cachedInputTokens: countOf(fieldsOf(fields.prompt_tokens_details).cached_tokens),
    outputTokens,
    reasoningTokens: countOf(fieldsOf(fields.completion_tokens_details).reasoning_tokens),
  };
}

const toolCallTextOf = ({ tool_calls: calls }: Fields): string =>
  Array.isArray(calls) && calls.length > 0 ? JSON.stringify(calls) : '';

/** Follows the body of one chat or completions reply. The caller says when each piece arrived. */
export class StreamReader {
  readonly delivery: Delivery = { ...NO_DELIVERY };
  fault: Fault | null = null;
  isDone = false;

  private nowMs = 0;
  private hasEvents = false;
  /** Kept until an event arrives, to tell what a body that is no stream is. */
  private opening = '';
  private readonly parser = createParser({
    maxBufferSize: MAX_LINE_CHARACTERS,
    onEvent: (event) => this.readEvent(event),
    onError: (error) => this.readStrayLine(error),
  });

  constructor(private readonly redact: Redact) {}

  feed(text: string, atMs: number): void {
    if (this.fault || this.isDone) return;
    this.nowMs = atMs;
    if (!this.hasEvents && this.opening.length < KEPT_OPENING_CHARACTERS) {
      this.opening += text;
      if (isHtml(this.opening)) this.fault = faultOf('html');
    }
    this.parser.feed(text);
  }

  /** Call once the body has ended. Null means that the reply is whole. */
  end(): Fault | null {
    if (this.fault) return this.fault;
    // The last event may lack its blank line. If it does not parse, it was cut short.
    this.feed('\n\n', this.nowMs);
    const lastFault = this.fault as Fault | null;
    if (lastFault) return lastFault.cause === 'malformed' ? faultOf('dropped') : lastFault;
    if (!this.hasEvents) return this.faultOfOpening();
    if (!this.isDone && !this.delivery.finishReason) return faultOf('dropped');
    return this.delivery.chunks === 0 ? faultOf('empty') : null;
  }

  private faultOfOpening(): Fault {
    const fields = parseFields(this.opening);
    if (fields && reportsError(fields)) return faultOfErrorEvent(fields, this.redact);
    return faultOf(this.opening.trim() ? 'malformed' : 'empty');
  }

  private readStrayLine({ type, field, value = '' }: ParseError): void {
    if (type === 'max-buffer-size-exceeded') this.fault ??= faultOf('too-large');
    else if (field === 'error') this.readEvent({ event: 'error', data: value });
  }

  private readEvent({ event, data }: EventSourceMessage): void {
    if (this.fault || this.isDone || event === 'ping' || data === '') return;
    this.hasEvents = true;
    if (data.startsWith('[DONE]')) {
      this.isDone = true;
      return;
    }
    const fields = parseFields(data);
    if (event === 'error' || (fields && reportsError(fields))) {
      this.fault = faultOfErrorEvent(fields ?? { message: data }, this.redact);
    } else if (fields) {
      if (fields.usage) this.delivery.usage = usageOf(fieldsOf(fields.usage)) ?? this.delivery.usage;
      if (Array.isArray(fields.choices)) this.readChoice(fieldsOf(fields.choices[0]));
    } else {
      this.fault = faultOf('malformed');
    }
  }

  private readChoice(choice: Fields): void {
    const { delivery } = this;
    const delta = fieldsOf(choice.delta);
    // Some vLLM releases send the same reasoning under both names.
    const reasoning = textOf(delta.reasoning) || textOf(delta.reasoning_content);
    const answer = textOf(delta.content) || textOf(choice.text) || toolCallTextOf(delta);
    if (reasoning || answer) {
      delivery.firstTokenAtMs ??= this.nowMs;
      delivery.lastTokenAtMs = this.nowMs;
      delivery.chunks++;
      delivery.characters += reasoning.length + answer.length;
      delivery.hasStreamedReasoning ||= reasoning !== '';
    }
    const finishReason = textOf(choice.finish_reason);
    if (finishReason) delivery.finishReason = finishReason;
    if (finishReason === 'abort' || finishReason === 'error') {
      this.fault = faultOf('server-error', `finish reason: ${finishReason}`);
    }
  }
}
