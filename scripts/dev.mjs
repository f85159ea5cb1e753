import { run } from './prepare-checkout.mjs';

const HOST = '127.0.0.1';

// The probe reads this to tell that the app serves loopback alone.
process.env.TOKENBILL_LISTEN_HOST = HOST;
run(`npx next dev --hostname ${HOST}`);
