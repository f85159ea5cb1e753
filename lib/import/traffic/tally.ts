import { formatCompact, formatCount } from '../../base/format';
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
    const outputTokens = reader.outputTokens(data);
    if (!outputTokens) {
      this.leftOut.noOutput++;
      return;
    }
    const inputTokens = reader.inputTokens(data);
    if (inputTokens === null) throw new InputError('it has no count of input tokens');
    let reused = reader.cachedTokens(data);
    if (this.clock) this.arrivals.add(this.clock.read(reader.time?.cell(data), line), outputTokens);
    const blockIds = reader.blockIds(data);
    if (reused === null && Array.isArray(blockIds)) {
      this.blocks ??= new PrefixBlocks();
      reused = this.blocks.reusedTokens(blockIds, inputTokens);
    }
    if (reused !== null) this.reusedTokens = (this.reusedTokens ?? 0) + Math.min(reused, inputTokens);
    this.inputs.add(inputTokens);
    this.outputs.add(outputTokens);
  }

  private refuseIfMostlyUnreadable(share: number): void {
    const { noOutput, unreadable } = this.leftOut;
    // A log that is still being written ends in half a line, however short it is.
    const allowed = this.inputs.count > 0 ? Math.max(1, share * (this.inputs.count + noOutput + unreadable)) : 0;
    if (unreadable > allowed) {
      const message = `${formatCount(unreadable, 'row')} could not be read. The first is ${this.faults[0]}`;
      throw new MappingError(message, null, this.reader.layout);
    }
  }

  private notes(hasTimes: boolean): string[] {
    const { noOutput, unreadable } = this.leftOut;
    return [
      !hasTimes && 'The log gives no span of time, so it gives the shape of requests and no volume.',
      this.reader.time?.doubt,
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
