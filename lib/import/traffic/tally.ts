import { formatCompact, formatCount, formatList } from '../../base/format';
import { InputError, inputFault } from '../../base/input-error';
import { LIMITS } from '../../scenario/limits';
import { MAX_LOG_ROWS, MAX_PERIODS } from '../limits';
import { quoted, wordsOf } from '../text';
import { Arrivals, hourOfDay } from './arrivals';
import { MappingError } from './columns';
import { countLength, type Lengths, noLengths } from './lengths';
import type { LogRows } from './log-rows';
import { Periods } from './periods';
import { PrefixBlocks } from './prefix-blocks';
import { RecentReplies } from './recent-replies';
import { rateSecondsOf } from './row-kind';
import type { RowReader } from './row-reader';
import type { Span, TrafficSummary } from './summary';

/** What one file counts, as plain data that adds up with other files'. */
export interface Usage {
  requests: number | null;
  inputTokens: number;
  outputTokens: number;
  cachedTokens: number | null;
  /** Output tokens in each hour of the day. */
  tokensByHour: number[];
  span: Span | null;
  /** Where each row is a request. The times are in order. */
  log?: { inputs: Lengths; outputs: Lengths; timesMs: Float64Array };
  /** Where the rows are totals or rates. */
  periods?: { outputByStart: Map<number, number>; stepMs: number };
  leftOut: TrafficSummary['leftOut'];
  notes: string[];
}

/** A log that loses more of its rows than this was misunderstood, and the rest cannot be trusted. */
const MAX_UNREADABLE_SHARE = 0.05;
const FAULTS_SHOWN = 3;

/** Adds up a file row by row. */
export class Tally<Data> {
  private readonly counts = { requests: 0, inputTokens: 0, outputTokens: 0, cachedTokens: null as number | null };
  private readonly tokensByHour = Array<number>(24).fill(0);
  private readonly lengths = { inputs: noLengths(), outputs: noLengths() };
  private readonly arrivals = new Arrivals();
  private readonly periods = new Periods();
  private readonly rows = { all: 0, noOutput: 0, unreadable: 0, repeated: 0, replayed: 0, shortOfTotal: 0 };
  private readonly replies = new RecentReplies();
  private readonly faults: string[] = [];
  private blocks: PrefixBlocks | undefined;

  constructor(
    private readonly log: LogRows<Data>,
    private readonly reader: RowReader<Data>,
  ) {}

  add(data: Data, line: number): void {
    this.rows.all++;
    try {
      this.log.check(data);
      if (this.reader.kind === 'requests') this.addRequest(data, line);
      else this.addTotal(data, line);
    } catch (error) {
      const fault = `line ${line}: ${inputFault(error)}`;
      if (++this.rows.unreadable <= FAULTS_SHOWN) this.faults.push(fault);
      if (this.rows.unreadable > 1000) this.refuseIfMostlyUnreadable(0.5);
    }
    if (this.rows.all > MAX_LOG_ROWS || this.periods.outputByStart.size > MAX_PERIODS) {
      const limits = `${formatCompact(MAX_LOG_ROWS)} rows or ${formatCompact(MAX_PERIODS)} periods`;
      throw new InputError(`it holds more than the limit of ${limits}`);
    }
  }

  private count(timeMs: number, requests: number, input: number, output: number, cached: number | null): void {
    const { counts, tokensByHour } = this;
    counts.requests += requests;
    counts.inputTokens += input;
    counts.outputTokens += output;
    if (cached !== null) counts.cachedTokens = (counts.cachedTokens ?? 0) + Math.min(cached, input);
    const hour = hourOfDay(timeMs);
    tokensByHour[hour] = (tokensByHour[hour] ?? 0) + output;
  }

  /** A quiet period still adds its time. Input with no output is that of embeddings. */
  private addTotal(data: Data, line: number): void {
    const { reader } = this;
    const { input, output, cached } = reader.tokens.read(data);
    const [requests, startMs] = [reader.requests(data), reader.timeMs(data, line)];
    if (output && requests && input === null) throw new InputError('it has no count of input tokens');
    if (output && input && requests === null && reader.kind === 'totals' && reader.layout.mapping.requests) {
      throw new InputError('it has no count of requests');
    }
    if (reader.clock) this.periods.add(startMs, reader.endMs(data, line), output ?? 0);
    if (output === 0 && input && reader.kind === 'totals') this.rows.noOutput++;
    else this.count(startMs, requests ?? 0, input ?? 0, output ?? 0, cached);
  }

  private addRequest(data: Data, line: number): void {
    const { reader, rows, lengths } = this;
    const { input, output, cached, isShortOfTotal } = reader.tokens.read(data);
    if (!output) {
      rows.noOutput++;
      return;
    }
    if (input === null) throw new InputError('it has no count of input tokens');
    if (input > LIMITS.inputTokens.max || output > LIMITS.outputTokens.max) {
      throw new InputError(`${formatCompact(input)} tokens in and ${formatCompact(output)} out are not one request`);
    }
    if (reader.isReplayed(data, cached)) {
      rows.replayed++;
      return;
    }
    const timeMs = reader.timeMs(data, line);
    if (this.mergeWithEarlier(reader.replyId(data), input, output, timeMs)) return;
    if (reader.clock) this.arrivals.add(timeMs);
    if (isShortOfTotal) rows.shortOfTotal++;
    let reused = cached;
    const blockIds = reader.blockIds(data);
    if (reused === null && Array.isArray(blockIds)) {
      this.blocks ??= new PrefixBlocks();
      reused = this.blocks.reusedTokens(blockIds, input);
    }
    this.count(timeMs, 1, input, output, reused);
    countLength(lengths.inputs, input);
    countLength(lengths.outputs, output);
  }

  /** A reply that is logged while it streams has its whole output on its last line. False if the reply is new. */
  private mergeWithEarlier(id: string, inputTokens: number, outputTokens: number, timeMs: number): boolean {
    const earlier = id && this.replies.earlierLineOf(id, { inputTokens, outputTokens, timeMs });
    if (!earlier) return false;
    this.rows.repeated++;
    if (outputTokens > earlier.outputTokens) {
      countLength(this.lengths.outputs, earlier.outputTokens, -1);
      countLength(this.lengths.outputs, outputTokens);
      this.count(earlier.timeMs, 0, 0, outputTokens - earlier.outputTokens, null);
      earlier.outputTokens = outputTokens;
    }
    return true;
  }

  private refuseIfMostlyUnreadable(share: number): void {
    const { all, unreadable } = this.rows;
    // A log that is still being written ends in half a line, however short it is. A lost total may be large.
    const spare = Math.max(this.reader.kind === 'requests' ? 1 : 0, share * all);
    if (unreadable > (this.counts.outputTokens > 0 ? spare : 0)) {
      const message = `${formatCount(unreadable, 'row')} could not be read. The first is ${this.faults[0]}`;
      throw new MappingError(message, null, this.reader.layout);
    }
  }

  private notes(strayTimes: number): string[] {
    const { noOutput, unreadable, repeated, replayed, shortOfTotal } = this.rows;
    const { kind, layout, tokens, doubt } = this.reader;
    const { id = '', cacheHit = '' } = layout.mapping;
    return [
      strayTimes > 0 &&
        `The span leaves out ${formatCount(strayTimes, 'stray time')}, far from the rest. Those requests still count.`,
      doubt,
      ...Object.entries(tokens.added).map(
        ([side, columns]) =>
          columns.size > 0 &&
          `Added ${formatList([...columns].map(quoted))} to the ${side}, which leaves those tokens out.`,
      ),
      shortOfTotal > 0 &&
        `In ${formatCount(shortOfTotal, 'request')}, the total is more than the input and output. The rest is not counted.`,
      repeated > 0 && `Left out ${formatCount(repeated, 'line')} with the same ${quoted(id)} as an earlier one.`,
      replayed > 0 &&
        `Left out ${formatCount(replayed, 'request')} that a gateway answered from its cache, by ${quoted(cacheHit)}.`,
      noOutput > 0 && `Left out ${formatCount(noOutput, kind === 'requests' ? 'request' : 'row')} with no output.`,
      unreadable > 0 && `Left out ${formatCount(unreadable, 'unreadable row')}: ${this.faults.join('; ')}.`,
      this.blocks !== undefined && 'Prefix reuse is an upper bound: it assumes a cache that never forgets.',
    ].filter((note) => typeof note === 'string');
  }

  finish(): Usage {
    const { counts, tokensByHour, reader } = this;
    const { noOutput, unreadable } = this.rows;
    this.refuseIfMostlyUnreadable(MAX_UNREADABLE_SHARE);
    if (counts.outputTokens === 0) throw new InputError('no row has output tokens');
    const unsure = reader.clock?.unsureDate;
    if (unsure) throw new MappingError(`${unsure} could have the day or the month first`, 'dateOrder', reader.layout);
    const { timesMs, span, strayTimes } = this.arrivals.finish();
    const usage = { ...counts, tokensByHour, leftOut: { noOutput, unreadable }, notes: this.notes(strayTimes) };
    if (reader.kind === 'requests') return { ...usage, span, log: { ...this.lengths, timesMs } };

    const { time = '', input = '', output = '' } = reader.layout.mapping;
    const extent = this.periods.extent(wordsOf(time), reader.kind === 'rates');
    if (!extent) return { ...usage, span: null };
    // A rate stands for the whole step from its sample to the next.
    const [perInput = 1, perOutput = 1] = [input, output].map((column) =>
      reader.kind === 'rates' ? extent.stepMs / 1000 / (rateSecondsOf(this.log, column) ?? 1) : 1,
    );
    const outputs = [...this.periods.outputByStart].map(([startMs, tokens]) => [startMs, tokens * perOutput] as const);
    return {
      ...usage,
      inputTokens: counts.inputTokens * perInput,
      cachedTokens: counts.cachedTokens && counts.cachedTokens * perInput,
      outputTokens: counts.outputTokens * perOutput,
      tokensByHour: tokensByHour.map((tokens) => tokens * perOutput),
      span: extent,
      periods: { outputByStart: new Map(outputs), stepMs: extent.stepMs },
    };
  }
}
