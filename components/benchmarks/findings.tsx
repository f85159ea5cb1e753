import findingRows from '@/data/findings.json';
import { sourceById } from '@/lib/catalog/catalog';
import type { Finding } from '@/lib/catalog/schema';
import { DataTable } from '../ui/data-table';
import { Section } from '../ui/section';

const FINDINGS: readonly Finding[] = findingRows;

export function Findings({ title: heading = 'Other published results', only }: { title?: string; only?: string[] }) {
  const shown = FINDINGS.filter(({ id }) => only?.includes(id) ?? true);
  return (
    <Section id="findings" title={heading}>
      <div className="grid gap-x-8 gap-y-5 text-xs md:grid-cols-2">
        {shown.map(({ id, title, conditions, table, reading, credit, source }) => (
          <article key={id} className="min-w-0 space-y-1.5">
            <h3 className="text-sm font-semibold">{title}</h3>
            <p className="text-muted">{conditions}</p>
            {table && <DataTable label={title} {...table} />}
            <p className="leading-relaxed">{reading}</p>
            <p className="text-muted">
              {source ? (
                <a className="link" href={sourceById(source).url}>
                  {credit}
                </a>
              ) : (
                credit
              )}
            </p>
          </article>
        ))}
      </div>
    </Section>
  );
}
