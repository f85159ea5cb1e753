import { Fragment } from 'react';
import { creditsOf } from '@/lib/wording/summary';
import { usePlan } from '../store';

export function Credits({ isEveryEngineShown }: { isEveryEngineShown: boolean }) {
  const credits = creditsOf(usePlan(), isEveryEngineShown);
  if (credits.length === 0) return null;
  return (
    <p className="text-xs text-muted">
      Source:{' '}
      {credits.map(({ text, url }, index) => (
        <Fragment key={text}>
          {url ? (
            <a className="underline underline-offset-2" href={url} target="_blank" rel="noopener">
              {text}
            </a>
          ) : (
            text
          )}
          {index < credits.length - 1 ? '; ' : '.'}
        </Fragment>
      ))}
    </p>
  );
}
