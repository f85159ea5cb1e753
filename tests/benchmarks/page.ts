import { chromium } from '@playwright/test';
import { quantile } from '@/lib/base/statistics';
import { ensureChromium, launchOptions } from '../../scripts/chromium.mjs';
import { BYTE_TARGETS_KB, firstLoadKb } from '../support/first-load';
import { row } from './timing';

const MOVES = 300;
const BARE_SLIDER =
  '<input type="range" max="200" style="width:270px" oninput="out.value=this.value"><output id="out"></output>';

// From the pointer event's own time stamp, so that time queued behind other work counts, to the task after the next frame.
const RECORD_LATENCY = `
  window.latencies = [];
  let movedAt = 0;
  addEventListener('pointermove', (event) => { movedAt = event.timeStamp; }, true);
  addEventListener('input', () => {
    const start = movedAt;
    requestAnimationFrame(() => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => latencies.push(performance.now() - start);
      channel.port2.postMessage(0);
    });
  }, true);`;

const READ_SHIFT = `new Promise((resolve) => {
  let total = 0;
  new PerformanceObserver((list) => { for (const entry of list.getEntries()) total += entry.value; })
    .observe({ type: 'layout-shift', buffered: true });
  setTimeout(() => resolve(total), 3000);
})`;

// The longest time for which the page could not have answered a key, until `readStall` is called.
const RECORD_STALL = `
  let [longest, last] = [0, performance.now()];
  const timer = setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  });
  window.readStall = () => (clearInterval(timer), longest);
  0`;

async function comparisonStallMs(page, url) {
  await page.goto(`${url}/?tab=models`);
  const picker = page.getByRole('combobox', { name: 'Add a model' });
  await picker.fill('Every model');
  await page.waitForTimeout(1000);
  await page.evaluate(RECORD_STALL);
  await page.keyboard.press('Enter');
  // By tag, because a search by role would itself stall the page.
  await page.waitForFunction(() => document.querySelector('progress')?.value > 1);
  await page.waitForFunction(() => document.querySelector('[role=tabpanel] .recharts-bar'), null, { timeout: 120_000 });
  return page.evaluate('readStall()');
}

async function dragP95Ms(page) {
  await page.evaluate(RECORD_LATENCY);
  const box = await page.locator('input[type=range]').first().boundingBox();
  const y = box.y + box.height / 2;
  await page.mouse.move(box.x + box.width / 2, y);
  await page.mouse.down();
  for (let move = 0; move < MOVES; move++) {
    await page.mouse.move(box.x + 10 + Math.abs(((move * 4) % 480) - 240), y);
    // People hesitate, and that is when the charts redraw.
    if (move % 50 === 49) await page.waitForTimeout(150);
  }
  await page.mouse.up();
  const latencies = await page.evaluate('latencies');
  if (latencies.length < MOVES / 2) throw new Error(`only ${latencies.length} moves changed the slider`);
  return quantile(latencies, 0.95);
}

export async function benchPage(url) {
  await ensureChromium();
  const browser = await chromium.launch(launchOptions());
  try {
    const rows = [];
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.setContent(BARE_SLIDER);
    const bareMs = await dragP95Ms(page);
    for (const section of ['charts', 'verdict']) {
      await page.goto(section === 'charts' ? `${url}/?tab=hardware` : url);
      await page.locator('[role=tabpanel] [data-series]').first().waitFor({ state: 'attached' });
      await page.locator(`#${section}`).evaluate((element) => element.scrollIntoView());
      await page.waitForTimeout(1000);
      const ms = await dragP95Ms(page);
      const measured = `${ms.toFixed(1)} ms; bare ${bareMs.toFixed(1)} ms`;
      const holds = ms <= Math.min(50, 1.5 * bareMs);
      rows.push(row(`Slider to paint, p95, ${section} on screen`, measured, '50 ms, 1.5× bare', holds));
    }

    const stallMs = await comparisonStallMs(page, url);
    rows.push(row('Longest stall while every model is compared', `${stallMs.toFixed(0)} ms`, '50 ms', stallMs <= 50));

    for (const width of [1280, 375]) {
      await page.setViewportSize({ width, height: 800 });
      await page.goto(url);
      const shift = await page.evaluate(READ_SHIFT);
      rows.push(row(`Layout shift on load, ${width} px`, shift.toFixed(3), '0.05', shift < 0.05));
    }
    for (const [path, budgetKb] of Object.entries(BYTE_TARGETS_KB)) {
      const kb = await firstLoadKb(url + path);
      rows.push(row(`Script to answer an edit, ${path}`, `${kb.toFixed(1)} kB`, `${budgetKb} kB`, kb < budgetKb));
    }
    return rows;
  } finally {
    await browser.close();
  }
}
