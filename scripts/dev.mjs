import { randomBytes } from 'node:crypto';
import { run } from './prepare-checkout.mjs';

const HOST = '127.0.0.1';
const port = process.env.PORT ?? 3000;

process.env.TOKENBILL_PROBE_SECRET ||= randomBytes(24).toString('hex');
console.log(`To probe from the page, open http://${HOST}:${port}/#probe-secret=${process.env.TOKENBILL_PROBE_SECRET}`);
run(`npx next dev --hostname ${HOST} --port ${port}`);
