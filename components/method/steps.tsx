import { Fragment } from 'react';
import { GLOSSARY } from '../ui/glossary';
import { Section } from '../ui/section';

const STEPS = {
  Fit: 'Weights, KV cache and the engine’s reserve must fit in memory. What cannot run is ruled out with the reason; a measured run is only warned about.',
  Curve:
    'Each set-up gets throughput and TTFT against concurrency, from a physical model that the nearest runs correct.',
  Load: 'We take the highest throughput on that curve that meets your latency target. A figure that nobody measured has a range, whose slow end gives the figure to budget.',
  Bill: 'Your peak and headroom set the number of whole replicas. The cost of changing the model is added.',
  Verdict: 'We recommend the cheapest eligible set-up. Like-for-like measurements say how sure we are of its engine.',
};

const RUNGS = ['measured', 'interpolated', 'scaled', 'estimated'] as const;

function Definitions({ entries }: { entries: (readonly [string, string])[] }) {
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-1.5 text-xs leading-relaxed">
      {entries.map(([name, meaning]) => (
        <Fragment key={name}>
          <dt className="font-semibold capitalize">{name}</dt>
          <dd>{meaning}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

export function Steps() {
  return (
    <div className="grid gap-3 md:grid-cols-2">
      <Section id="steps" title="From workload to verdict">
        <Definitions entries={Object.entries(STEPS)} />
      </Section>
      <Section id="rungs" title="Every figure names its evidence">
        <Definitions entries={RUNGS.map((rung) => [rung, GLOSSARY[rung]])} />
      </Section>
    </div>
  );
}
