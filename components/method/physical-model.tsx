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
  slowLinkUs: ['The same, more over PCIe 4 and less over faster links', 'µs'],
  smallGpuUs: ['Each layer, at 1 TB/s of memory bandwidth and less at more', 'µs'],
  fp8ExpertLayerUs: ['Each layer with FP8 experts', 'µs'],
  indexerUs: ['Each indexer of sparse attention', 'µs'],
  weightReadFactor: ['Reading the weights', '×'],
  expertReadFactor: ['Reading the experts that the batch touches', '×'],
  expertSliceFactor: ['The same, more for each GPU that they are split over', '×'],
  kvReadFactor: ['Reading the KV cache', '×'],
  batchGrowthUs: ['Each layer, times the square root of the batch', 'µs'],
  expertGrowthUs: ['The same, more for each layer with experts', 'µs'],
  sequenceUs: ['Each request in the batch', 'µs'],
  computeFactor: ['Multiplying by the active weights', '×'],
  expertComputeFactor: ['The same, for experts', '×'],
  thinSliceFactor: ['The same, more where a GPU’s slice of one is thin, per 1,024 of width', '×'],
  attentionFactor: ['Attention over a prompt', '×'],
  linkFactor: ['Tensor-parallel traffic', '×'],
  activationPasses: ['Moving activations, each layer', 'passes'],
  routingPasses: ['Moving activations, each chosen expert', 'passes'],
  prefillLayerUs: ['Starting a prompt, each layer', 'µs'],
  lostSavingShare: ['What a narrow format fails to save', 'share'],
  decodeAttentionFactor: ['Attention while decoding, beside the reading', '×'],
  sparseAttentionFactor: ['Sparse attention over a prompt', '×'],
  indexFactor: ['Scoring earlier tokens in a sparse index', '×'],
  indexBytesPerPair: ['Picking the best of them, each token', 'bytes'],
  allToAllUs: ['DP attention: each layer with experts', 'µs'],
  allToAllFactor: ['DP attention: sending tokens to their experts', '×'],
  networkFactor: ['The same between machines, which is assumed', '×'],
  contextExchangeUs: ['Context parallelism: each layer, for every doubling', 'µs'],
  contextLinkFactor: ['Context parallelism: its traffic, for every doubling', '×'],
  verifyUs: ['Speculation: each step', 'µs'],
  draftUs: ['Speculation: each token drafted', 'µs'],
  draftRequestUs: ['The same, more for each request', 'µs'],
};

const TTFT_TERMS: Record<keyof TtftCoefficients, Term> = {
  fixedMs: ['Each request', 'ms'],
  ownPrefills: ['Its own prompt', 'prefills'],
  chunkPrefills: ['The step that is under way when it arrives', 'chunks'],
  busyPrefills: ['Prompts ahead of it, on a server that only reads prompts', 'prefills'],
  otherPrefills: ['Each other request in the batch', 'prefills'],
  steps: ['Decode steps in its way, in a large batch', 'steps'],
  queueShare: ['Waiting for room in the KV cache', 'waits'],
};

interface TermsProps<Name extends string> {
  title: string;
  terms: Record<Name, Term>;
  columns: Record<string, Record<Name, number>>;
}

function Terms<Name extends string>({ title, terms, columns }: TermsProps<Name>) {
  const rows = (Object.keys(terms) as Name[]).map((name) => {
    const [meaning, unit] = terms[name];
    return [meaning, ...Object.values(columns).map((values) => formatNumber(values[name])), unit];
  });
  const header = [title, ...Object.keys(columns), 'Unit'];
  return <DataTable label={title} header={header} rows={rows} leftColumns={[0, header.length - 1]} />;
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
            Each of five parts (fixed cost, weights, batch, prefill and context) is then stretched by what was measured
            on the same GPU, engine, model and layout. Near a run of the very set-up, that run corrects the curve again,
            so a published point comes back as it is. Servers on default settings count for little.
          </p>
          <Terms
            title="Terms of TTFT"
            terms={TTFT_TERMS}
            columns={{ Median: CALIBRATION.ttft.p50, Mean: CALIBRATION.ttft.mean }}
          />
        </div>
        <div className="min-w-0">
          <Terms title="Terms of time per token" terms={STEP_TERMS} columns={{ Fitted: CALIBRATION.coefficients }} />
        </div>
      </div>
    </Section>
  );
}
