import { forecastOf } from '@/lib/analysis/forecast';
import { unique } from '@/lib/base/collections';
import { formatNumber } from '@/lib/base/format';
import { gpuById } from '@/lib/catalog/catalog';
import { withEntry, withSection } from '@/lib/scenario/edit';
import { LIMITS } from '@/lib/scenario/limits';
import { describeForecast, type ForecastRow, type ForecastText, forecastTable } from '@/lib/wording/forecast';
import { moneyAxis } from '../charts/axes';
import { WAYS } from '../charts/bill-chart';
import { LineChart } from '../charts/line-chart';
import { ScenarioField } from '../inputs/scenario-field';
import { usePlan, useScenarioPart, useUpdate } from '../store';
import { DataTable } from '../ui/data-table';
import { NumberField } from '../ui/number-field';
import { Section } from '../ui/section';

const COLOURS: Record<ForecastRow['id'], string> = {
  onDemand: WAYS.rented.colour,
  committed: 'var(--accent)',
  owned: WAYS.owned.colour,
  hosted: WAYS.hosted.colour,
  closed: 'var(--warn)',
  seats: 'var(--good)',
};

/** One for each GPU that the rented fleet uses, and for any that already has a quote. */
function QuoteFields() {
  const quotes = useScenarioPart('prices').committedGpuHourUsd;
  const update = useUpdate();
  const fleets = forecastOf(usePlan())?.onDemand?.fleets ?? [];
  return unique([...fleets.map(({ server }) => server.gpu.id), ...Object.keys(quotes)]).map((gpu) => (
    <NumberField
      key={gpu}
      label={`Committed ${gpuById(gpu).name}`}
      unit="USD/h"
      value={quotes[gpu] ?? null}
      limit={LIMITS.gpuHourUsd}
      whenEmpty="quote"
      onChange={(usd: number | null) =>
        update((scenario) =>
          withSection(scenario, 'prices', {
            committedGpuHourUsd: withEntry(scenario.prices.committedGpuHourUsd, gpu, usd),
          }),
        )
      }
    />
  ));
}

export function ForecastTotals({ text }: { text: ForecastText }) {
  return (
    <>
      {text.advice && <p data-advice>{text.advice}</p>}
      <DataTable label={text.title} {...forecastTable(text)} leftColumns={[0, 3]} isWide />
    </>
  );
}

function ForecastChart({ text }: { text: ForecastText }) {
  const { currency } = usePlan().scenario;
  const series = text.rows.map(({ id, name, monthlyUsd, isEstimate }) => ({
    name,
    colour: COLOURS[id],
    points: monthlyUsd.map((y, month) => ({ x: month + 1, y })),
    isEstimate,
    hasDots: true,
  }));
  return (
    <LineChart
      isInSection
      title={text.title}
      source="Each month is sized for its own traffic, at today's prices and any change that a seller has announced."
      series={series}
      x={{ title: 'Month', format: formatNumber, isWhole: true, isZoomed: true }}
      y={moneyAxis('Per month', currency)}
    />
  );
}

export function Forecast() {
  const text = describeForecast(usePlan());
  if (!text) return null;
  return (
    <Section id="forecast" title="What the year costs, and what to commit to">
      <div className="grid grid-cols-2 items-start gap-3 sm:grid-cols-4">
        <ScenarioField path="forecast.months" />
        <ScenarioField path="forecast.growthPerMonth" />
        <QuoteFields />
      </div>
      <ForecastTotals text={text} />
      <ForecastChart text={text} />
    </Section>
  );
}
