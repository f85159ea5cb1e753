import type { ReactNode } from 'react';
import { formatDate } from '@/lib/base/format';
import { OldMark } from './old-mark';

interface Props {
  list: { date: string; source: { name: string; url: string; licence: string } };
  children: ReactNode;
}

export function SourceNote({ list: { date, source }, children }: Props) {
  return (
    <p className="text-xs text-muted">
      <a className="link" href={source.url}>
        {source.name}
      </a>{' '}
      ({source.licence}), {formatDate(date)}.<OldMark date={date} /> {children}
    </p>
  );
}
