import { writeFileSync } from 'node:fs';
import { renderTable } from '@/cli/output';
import { formatNumber } from '@/lib/base/format';
import { fitSessions, scoreCliffs } from './accuracy/sessions';

const rows = scoreCliffs();
writeFileSync('data/sessions.json', `${JSON.stringify(fitSessions(), null, 2)}\n`);
writeFileSync('data/session-cliffs.json', `${JSON.stringify(rows, null, 2)}\n`);
console.log(
  renderTable(
    ['Agent run, held out', 'Cliff measured', 'Predicted', 'Within 1.5 times'],
    rows.map(({ run, measured, predicted, isMet }) => [
      run,
      measured,
      formatNumber(predicted),
      isMet ? 'met' : 'missed',
    ]),
  ),
);
