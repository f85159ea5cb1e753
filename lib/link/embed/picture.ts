import { compileTaxOf } from '../../analysis/compile-tax';
import { hostedBillOf } from '../../analysis/hosted';
import { formatCount, formatPercent } from '../../base/format';
import { type Money, moneyIn } from '../../base/money';
import type { Engine } from '../../catalog/schema';
import { overheadUsd } from '../../cost/bill';
import type { Option } from '../../options/pricing';
import type { Plan } from '../../plan/plan';
import { headlineOf } from '../../wording/headline';
import { budgetNoteOf, describeCost, describeShape, describeTotal } from '../../wording/option';
import { periodOf } from '../../wording/period';
import { creditsOf, describeModel, describePayment, describeVolume, NO_TAX_ON_A_BATCH } from '../../wording/summary';
import { describeApiBill } from '../../wording/way';
import type { Widget } from './widgets';

// A picture must be readable 320 px wide, which leaves room for ten short lines. So its words are its own, and few.

/** What one widget's picture has to say. */
interface Answer {
  headline: string;
  figures?: { value: string; label: string; note?: string | null }[];
  /** `share` is of the longest bar. */
  bars?: { engine: Engine; value: string; share: number }[];
  lines?: string[];
}

/** The words on a link's picture. */
export interface PictureText extends Answer {
  /** The model, then the traffic. */
  subject: string[];
  /** What kind of bill it is, or a warning. */
  status: string;
  isWarning: boolean;
  source: string;
}

export const PICTURE_OF_TOKENBILL: PictureText = {
  subject: ['vLLM, SGLang or TensorRT-LLM'],
  headline: 'What will it cost to serve an open LLM?',
  lines: ['A bill for your own traffic, the engine to run, and how sure that is.'],
  status: '',
  isWarning: false,
  source: 'Tokenbill',
};

const MAX_NAME_LENGTH = 28;
const MAX_CREDITS_LENGTH = 96;
const MAX_BARS = 4;
const MAX_RULES = 2;

/** Outside what the bundled font holds. For such a character the renderer would ask a font service. */
const UNDRAWABLE = /[^\x20-\x7e\xa1-\xac\xae-\xff€–—‘’“”…−]/gu;

export const drawable = (text: string): string =>
  text.normalize('NFC').replaceAll('≈', '~').replace(/\s/g, ' ').replace(UNDRAWABLE, '?');

function costAnswer(plan: Plan, option: Option, money: Money): Answer {
  const hosted = hostedBillOf(plan);
  return {
    headline: headlineOf(plan),
    figures: [
      { value: describeTotal(option, money), label: periodOf(plan), note: budgetNoteOf(option, money) },
      { value: describeCost(option, option.atYourTraffic.allOnOutput, money), label: 'per 1M output tokens' },
    ],
    lines: hosted?.isCheaper ? [`A hosted API would cost ${describeApiBill(hosted, money)} ${periodOf(plan)}.`] : [],
  };
}

function compileTaxAnswer(plan: Plan, _option: Option, money: Money): Answer {
  const { baseline, compiled, requiredSpeedup, canRunHere } = compileTaxOf(plan);
  const headline = 'What does compiling an engine cost?';
  if (plan.scenario.traffic.batch) return { headline, lines: [NO_TAX_ON_A_BATCH] };
  if (!canRunHere)
    return { headline, lines: ['A compiled engine runs only on NVIDIA GPUs, and this plan needs other hardware.'] };
  if (!baseline.bill || !compiled.bill || !requiredSpeedup)
    return { headline, lines: ['There is no bill to compare.'] };
  const extraUsd = Math.max(0, overheadUsd(compiled.bill) - overheadUsd(baseline.bill));
  const { wholeGpus } = requiredSpeedup;
  const payback =
    wholeGpus === null
      ? { value: 'Never', label: 'pays back at this traffic' }
      : { value: formatPercent(wholeGpus), label: 'faster to break even' };
  const changes = formatCount(plan.scenario.operations.modelChangesPerMonth, 'model change');
  return {
    headline,
    figures: [
      { value: money(extraUsd), label: `more than ${baseline.engine.name}` },
      ...(extraUsd > 0 ? [payback] : []),
    ],
    lines: [`Per month, at ${changes}. Work hours are assumed.`],
  };
}

function compareAnswer(plan: Plan, chosen: Option, money: Money): Answer {
  const rivals = plan.summaries
    .flatMap(({ best }) => (best && best !== chosen && !best.exclusion ? best : []))
    .sort((a, b) => a.bill.totalUsd - b.bill.totalUsd);
  const shown = [chosen, ...rivals].slice(0, MAX_BARS);
  const note = budgetNoteOf(chosen, money);
  const mostUsd = Math.max(...shown.map(({ bill }) => bill.totalUsd));
  return {
    headline: `Each engine’s lowest bill ${periodOf(plan)}`,
    bars: shown.map((option) => ({
      engine: option.server.engine,
      value: describeTotal(option, money),
      share: option.bill.totalUsd / mostUsd,
    })),
    lines: note ? [`${chosen.server.engine.name}: ${note}.`] : [],
  };
}

function decisionAnswer(plan: Plan): Answer {
  const rules = plan.verdict.matchingRules.map(({ situation, advice }) => `${situation}: ${advice}.`);
  const which =
    rules.length > MAX_RULES ? `The first ${MAX_RULES} of ${rules.length} rules of thumb` : 'Rules of thumb';
  return {
    headline: headlineOf(plan),
    lines:
      rules.length === 0
        ? ['No rule of thumb applies, so the bill decides.']
        : [`${which}, used only to break a tie:`, ...rules.slice(0, MAX_RULES)],
  };
}

const ANSWERS: Record<Widget['id'], (plan: Plan, option: Option, money: Money) => Answer> = {
  cost: costAnswer,
  'compile-tax': compileTaxAnswer,
  compare: compareAnswer,
  decision: decisionAnswer,
};

const CONFIDENCE: Record<Plan['verdict']['confidence'], string> = {
  clear: 'clear lead',
  slight: 'slight lead',
  tie: 'engines tie',
  unranked: 'engines not compared',
};

function statusOf(plan: Plan, { evidence, warnings }: Option): string {
  const basis = `${evidence.charAt(0).toUpperCase()}${evidence.slice(1)} · ${describePayment(plan)}`;
  if (warnings.some(({ code }) => code === 'exceeds-hardware-limit')) return `${basis} · implausibly fast run`;
  return `${basis} · ${warnings.length > 0 ? 'has a warning' : CONFIDENCE[plan.verdict.confidence]}`;
}

/** A name that cannot be drawn whole gives way to what it is. */
function modelOf(plan: Plan): string {
  const { model, scenario } = plan;
  const fits = (name: string) => name.length <= MAX_NAME_LENGTH && !name.match(UNDRAWABLE);
  const { fineTune, customModel } = scenario;
  return describeModel({
    ...plan,
    model: customModel && !fits(model.name) ? { ...model, name: 'Custom model' } : model,
    scenario: {
      ...scenario,
      fineTune: fineTune && (fits(fineTune.name) ? fineTune : { ...fineTune, name: 'Fine-tune' }),
    },
  });
}

/** The first credit is the verdict's, and the last may be one that a licence asks for. */
function sourceOf(plan: Plan, widget: Widget): string {
  const credits = creditsOf(plan, widget.id === 'compare').map(({ text }) => text);
  const isTooLong = credits.length > 2 && credits.join('; ').length > MAX_CREDITS_LENGTH;
  const shown = isTooLong ? [`${credits[0]} and others`, credits.at(-1)] : credits;
  return ['Tokenbill', shown.join('; ')].filter(Boolean).join(' · ');
}

/** A currency whose sign cannot be drawn goes by its code. */
function drawableMoney({ scenario: { currency } }: Plan): Money {
  const money = moneyIn(currency);
  const sign = (mark: string) => (drawable(mark) === mark ? mark : `${currency?.code} `);
  const signed = (format: Money['rough']) => (usd?: number | null) => format(usd).replace(/\p{Sc}/gu, sign);
  return Object.assign(signed(money), {
    compact: signed(money.compact),
    rough: signed(money.rough),
    roughUp: signed(money.roughUp),
    veryRough: signed(money.veryRough),
  });
}

/** Whoever draws these passes each through `drawable`. */
export function pictureTextOf(plan: Plan, widget: Widget): PictureText {
  const { option } = plan.verdict;
  const answer = option
    ? ANSWERS[widget.id](plan, option, drawableMoney(plan))
    : { headline: headlineOf(plan), lines: ['Open the link to see why, and what to change.'] };
  return {
    ...answer,
    subject: [modelOf(plan), `${describeVolume(plan)} · ${describeShape(plan.workload)}`],
    status: option ? statusOf(plan, option) : '',
    isWarning: Boolean(option?.warnings.length),
    source: sourceOf(plan, widget),
  };
}

/** What a widget's picture says, for a reader who cannot see it. */
export function altTextOf(plan: Plan, widget: Widget): string {
  const { headline, subject, figures = [], bars = [], lines = [], status } = pictureTextOf(plan, widget);
  const sentences = [
    headline,
    subject.join(', '),
    ...figures.map(({ value, label, note }) => [`${value} ${label}`, note].filter(Boolean).join(', ')),
    ...bars.map(({ engine, value }) => `${engine.name} ${value}`),
    ...lines,
    status,
  ];
  return sentences
    .filter(Boolean)
    .map((sentence) => (/[.?:]$/.test(sentence) ? sentence : `${sentence}.`))
    .join(' ');
}
