import { writeFileSync } from 'node:fs';
import { fitReserve, POOL_LOGS } from './accuracy/reserve';

const PATH = 'data/memory-reserve.json';

// This runs in a process of its own, before the fit of speeds, which imports the result.
writeFileSync(PATH, `${JSON.stringify(fitReserve(POOL_LOGS), null, 2)}\n`);
console.log(`Fitted the engines' reserve and wrote ${PATH}.`);
