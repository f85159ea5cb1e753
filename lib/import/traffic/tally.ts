import { formatCompact, formatCount, formatList } from '../../base/format';
import { InputError, inputFault } from '../../base/input-error';
import { LIMITS } from '../../scenario/limits';
import { MAX_LOG_REQUESTS } from '../limits';
import { ratio } from '../numbers';
import { quoted } from '../text';
import { Arrivals } from './arrivals';
import { Clock } from './clock';
import { MappingError } from './columns';
import { Lengths } from './lengths';
import type { LogRows } from './log-rows';
import { PrefixBlocks } from './prefix-blocks';
import { RecentReplies } from './recent-replies';
import type { RequestReader } from './request-reader';
import { type TrafficSummary, volumeOf } from './summary';

/** A log that loses more of its rows than this was misunderstood, and the rest cannot be trusted. */
const MAX_UNREADABLE_SHARE = 0.05;
const FAULTS_SHOWN = 3;

/** Adds up a log row by row. */
export class Tally<Data> {
  private readonly inputs = new Lengths();
  private readonly outputs = new Lengths();
  private readonly arrivals = new Arrivals();
  private readonly leftOut = { noOutput: 0, unreadable: 0 };
  private repeated = 0;
  private replayed = 0;
  private shortOfTotal = 0;
  private readonly replies = new RecentReplies();
  private readonly faults: string[] = [];
  private readonly clock: Clock | null;
  private blocks: PrefixBlocks | undefined;
  private reusedTokens: number | null = null;

  constructor(
    private readonly log: LogRows<Data>,
    private readonly reader: RequestReader<Data>,
  ) {
    const { dateOrder } = reader.layout.mapping;
    this.clock = reader.time && new Clock({ ...reader.time, dateOrder, redate: (move) => this.arrivals.redate(move) });
  }

  add(data: Data, line: number): void {
    try {
      this.addRequest(data, line);
    } catch (error) {
      const fault = `line ${line}: ${inputFault(error)}`;
      if (++this.leftOut.unreadable <= FAULTS_SHOWN) this.faults.push(fault);
      if (this.leftOut.unreadable > 1000) this.refuseIfMostlyUnreadable(0.5);
    }
    if (this.inputs.count > MAX_LOG_REQUESTS) {
      throw new InputError(`it holds more than the limit of ${formatCompact(MAX_LOG_REQUESTS)} requests`);
    }
  }

  private addRequest(data: Data, line: number): void {
    const { reader } = this;
    this.log.check(data);
    const { input: inputTokens, output: outputTokens, cached, isShortOfTotal } = reader.tokens.read(data);
    if (!outputTokens) {
      this.leftOut.noOutput++;
      return;
    }
    if (inputTokens === null) throw new InputError('it has no count of input tokens');
    if (reader.isReplayed(data, cached)) {
      this.replayed++;
      return;
    }
    const timeMs = this.clock?.read(reader.time?.cell(data), line) ?? 0;
    if (this.mergeWithEarlier(reader.replyId(data), inputTokens, outputTokens, timeMs)) return;
    if (this.clock) this.arrivals.add(timeMs, outputTokens);
    if (isShortOfTotal) this.shortOfTotal++;
    let reused = cached;
    const blockIds = reader.blockIds(data);
    if (reused === null && Array.isArray(blockIds)) {
      this.blocks ??= new PrefixBlocks();
      reused = this.blocks.reusedTokens(blockIds, inputTokens);
    }
    if (reused !== null) this.reusedTokens = (this.reusedTokens ?? 0) + Math.min(reused, inputTokens);
    this.inputs.add(inputTokens);
    this.outputs.add(outputTokens);
  }

  /** A reply that is logged while it streams has its whole output on its last line. False if the reply is new. */
  private mergeWithEarlier(id: string, inputTokens: number, outputTokens: number, timeMs: number): boolean {
    const earlier = id && this.replies.earlierLineOf(id, { inputTokens, outputTokens, timeMs });
    if (!earlier) return false;
    this.repeated++;
    if (outputTokens > earlier.outputTokens) {
      this.outputs.lengthen(earlier.outputTokens, outputTokens);
      this.arrivals.addTokens(earlier.timeMs, outputTokens - earlier.outputTokens);
      earlier.outputTokens = outputTokens;
    }
    return true;
  }

  private refuseIfMostlyUnreadable(share: number): void {
    const { noOutput, unreadable } = this.leftOut;
    const rows = this.inputs.count + noOutput + unreadable + this.repeated + this.replayed;
    // A log that is still being written ends in half a line, however short it is.
    const allowed = this.inputs.count > 0 ? Math.max(1, share * rows) : 0;
    if (unreadable > allowed) {
      const message = `${formatCount(unreadable, 'row')} could not be read. The first is ${this.faults[0]}`;
      throw new MappingError(message, null, this.reader.layout);
    }
  }

  private notes(hasTimes: boolean): string[] {
    const { noOutput, unreadable } = this.leftOut;
    const { layout, tokens, time, doubt } = this.reader;
    const { id = '', cacheHit = '' } = layout.mapping;
    return [
      !hasTimes && 'The log gives no span of time, so it gives the shape of requests and no volume.',
      time?.doubt,
      doubt,
      ...Object.entries(tokens.added).map(
        ([side, columns]) =>
          columns.size > 0 &&
          `Added ${formatList([...columns].map(quoted))} to the ${side}, which leaves those tokens out.`,
      ),
      this.shortOfTotal > 0 &&
        `In ${formatCount(this.shortOfTotal, 'request')}, the total is more than the input and output. The rest is not counted.`,
      this.repeated > 0 &&
        `Left out ${formatCount(this.repeated, 'line')} with the same ${quoted(id)} as an earlier one.`,
      this.replayed > 0 &&
        `Left out ${formatCount(this.replayed, 'request')} that a gateway answered from its cache, by ${quoted(cacheHit)}.`,
      noOutput > 0 && `Left out ${formatCount(noOutput, 'request')} with no output.`,
      unreadable > 0 && `Left out ${formatCount(unreadable, 'unreadable row')}: ${this.faults.join('; ')}.`,
      this.blocks !== undefined && 'Prefix reuse is an upper bound: it assumes a cache that never forgets.',
    ].filter((note) => typeof note === 'string');
  }

  summarise(): TrafficSummary {
    const { inputs, outputs, reusedTokens } = this;
    this.refuseIfMostlyUnreadable(MAX_UNREADABLE_SHARE);
    if (inputs.count === 0) throw new InputError('the log holds no request with output tokens');
    if (outputs.mean > LIMITS.outputTokens.max) {
      const mean = formatCompact(outputs.mean);
      throw new InputError(
        `a row has ${mean} output tokens on average, so it sums requests. A log needs a row for each`,
      );
    }
    const unsure = this.clock?.unsureDate;
    if (unsure) {
      const message = `line ${unsure.line}: ${quoted(unsure.text)} could have the day or the month first`;
      throw new MappingError(message, 'dateOrder', this.reader.layout);
    }
    const times = this.arrivals.summarise();
    return {
      requests: inputs.count,
      meanInputTokens: inputs.mean,
      meanOutputTokens: outputs.mean,
      inputSpread: inputs.spread,
      outputSpread: outputs.spread,
      ...volumeOf(inputs.count, outputs.total, times?.spanS ?? null),
      peakRequestsPerMinute: times?.peakRequestsPerMinute ?? null,
      peakToMean: times?.peakToMean ?? null,
      hourlyProfile: times?.hourlyProfile ?? null,
      sharedPrefixShare: ratio(reusedTokens, inputs.total),
      timeline: times?.timeline ?? [],
      leftOut: this.leftOut,
      warnings: [...(times?.warnings ?? []), ...this.notes(times !== null)],
    };
  }
}
