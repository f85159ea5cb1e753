import { formatNumber } from '@/lib/base/format';
import { CALIBRATION, type Coefficients, type TtftCoefficients } from '@/lib/performance/calibration';
import { DataTable } from '../ui/data-table';
import { Section } from '../ui/section';

type Term = [meaning: string, unit: string];

const STEP_TERMS: Record<keyof Coefficients, Term> = {
  stepUs: ['Each step', 'µs'],
  layerUs: ['Each layer', 'µs'],
  layerWidthUs: ['Each layer, for every 4,096 of its width', 'µs'],
  expertLayerUs: ['Each layer with experts', 'µs'],
  attentionStageUs: ['Each linear, latent or sparse attention stage', 'µs'],
  allReduceUs: ['Each layer, for every doubling of GPUs', 'µs'],
  weightReadFactor: ['Reading the weights', '×'],
  expertReadFactor: ['Reading the experts that the batch touches', '×'],
  kvReadFactor: ['Reading the KV cache', '×'],
  batchGrowthUs: ['Each layer, times the square root of the batch', 'µs'],
  sequenceUs: ['Each request in the batch', 'µs'],
  computeFactor: ['Multiplying by the active weights', '×'],
  attentionFactor: ['Attention over a prompt', '×'],
  linkFactor: ['Tensor-parallel traffic', '×'],
  activationPasses: ['Moving activations, each layer', 'passes'],
  routingPasses: ['Moving activations, each chosen expert', 'passes'],
  prefillLayerUs: ['Starting a prompt, each layer', 'µs'],
  lostSavingShare: ['What a narrow format fails to save', 'share'],
};

const TTFT_TERMS: Record<keyof TtftCoefficients, Term> = {
  fixedMs: ['Each request', 'ms'],
  ownPrefills: ['Its own prompt', 'prefills'],
  otherPrefills: ['Each other request in the batch', 'prefills'],
  steps: ['Decode steps in its way, in a large batch', 'steps'],
  queueShare: ['Waiting for room in the KV cache', 'waits'],
};

function Terms<Name extends string>(props: { title: string; terms: Record<Name, Term>; values: Record<Name, number> }) {
  const rows = (Object.keys(props.terms) as Name[]).map((name) => {
    const [meaning, unit] = props.terms[name];
    return [meaning, formatNumber(props.values[name]), unit];
  });
  return <DataTable label={props.title} header={[props.title, 'Fitted', 'Unit']} rows={rows} leftColumns={[0, 2]} />;
}

export function PhysicalModel() {
  return (
    <Section id="model" title="The physical model">
      <div className="grid gap-x-8 gap-y-4 md:grid-cols-2">
        <div className="min-w-0 space-y-3 text-xs leading-relaxed">
          <p className="rounded-md bg-sunken px-3 py-2 font-mono">
            time per token = fixed cost + weights read + batch × (KV read + compute + prefill ÷ output tokens)
          </p>
          <p>
            Decoding is bound by reading memory, and prefill by compute. A cached prefix is not computed again, and is
            stored once. Requests that the KV cache cannot hold wait in a queue. A term marked × is real time over the
            time at the data sheet's rate.
          </p>
          <p>
            Each of the four parts (fixed cost, weights, batch and prefill) is then stretched by what was measured on
            the same GPU, engine and model. Flagged and speculative curves are left out of the fit. No estimate may beat
            memory bandwidth.
          </p>
          <Terms title="Terms of TTFT" terms={TTFT_TERMS} values={CALIBRATION.ttft} />
        </div>
        <div className="min-w-0">
          <Terms title="Terms of time per token" terms={STEP_TERMS} values={CALIBRATION.coefficients} />
        </div>
      </div>
    </Section>
  );
}
