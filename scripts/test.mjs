import { ensureChromium } from './chromium.mjs';
import { build, install, run } from './prepare-checkout.mjs';

install();
await ensureChromium();
build();
run('npx vitest run');
run('npx playwright test');
