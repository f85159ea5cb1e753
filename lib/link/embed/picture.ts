import { compileTaxOf } from '../../analysis/compile-tax';
import { moneyIn } from '../../base/money';
import type { Plan } from '../../plan/plan';
import { describeCompileTax } from '../../wording/compile-tax';
import { about, describeTotal } from '../../wording/option';
import { creditsOf, describeWorkload } from '../../wording/summary';
import { describeVerdict } from '../../wording/verdict';
import type { Widget } from './widgets';

/** The words on a link's picture. */
export interface PictureText {
  subject: string;
  headline: string;
  figures: { value: string; label: string }[];
  body: string;
  /** A warning, or else how sure the verdict is. */
  caution: string;
  source: string;
}

export const PICTURE_OF_TOKENBILL: PictureText = {
  subject: '',
  headline: 'What will it cost to serve an open LLM?',
  figures: [],
  body: 'A monthly bill for your own traffic, the engine to run, and how sure that is.',
  caution: '',
  source: '',
};

/** Outside what the bundled font holds. For such a character the renderer would ask a font service. */
const UNDRAWABLE = /[^\x20-\x7e\xa1-\xac\xae-\xff€–—‘’“”…−]/gu;

export const drawable = (text: string): string =>
  text.normalize('NFC').replaceAll('≈', '~').replace(/\s/g, ' ').replace(UNDRAWABLE, '?');

function figuresOf({ verdict: { option }, scenario: { currency } }: Plan): PictureText['figures'] {
  if (!option) return [];
  const money = moneyIn(currency);
  return [
    { value: describeTotal(option, money), label: option.billRange ? `a month, ${option.evidence}` : 'a month' },
    { value: about(option) + money(option.atYourTraffic.allOnOutput), label: '1M output at this traffic' },
    { value: about(option) + money(option.atFullLoad.allOnOutput), label: '1M output at full load' },
  ];
}

export function pictureTextOf(plan: Plan, widget?: Widget): PictureText {
  const { verdict, scenario } = plan;
  const { headline, reasons, confidence, hostingNotice } = describeVerdict(plan);
  // A currency whose sign cannot be drawn goes by its code.
  const sign = (mark: string) => (drawable(mark) === mark ? mark : `${scenario.currency?.code} `);
  const priced = (text: string) => drawable(text.replace(/\p{Sc}/gu, sign));
  // And a fine-tune whose name cannot goes by its base model's.
  const fineTune = scenario.fineTune?.name.match(UNDRAWABLE) ? null : scenario.fineTune;
  const isAboutTax = widget?.id === 'compile-tax';
  const credits = creditsOf(plan).map(({ text }) => text);
  return {
    subject: drawable(describeWorkload({ ...plan, scenario: { ...scenario, fineTune } })),
    headline: drawable(headline),
    figures: figuresOf(plan).map(({ value, label }) => ({ value: priced(value), label })),
    body: priced(
      isAboutTax
        ? describeCompileTax(compileTaxOf(plan), moneyIn(scenario.currency))
        : [...reasons, hostingNotice].join(' '),
    ),
    caution: drawable(verdict.option?.warnings[0]?.message ?? confidence),
    source: credits.length > 0 ? drawable(`Source: ${credits.join('; ')}.`) : '',
  };
}
