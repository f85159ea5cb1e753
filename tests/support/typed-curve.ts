/** Adds a curve of one point through the page's form. */
export async function typeCurve(page, { engine, gpu, concurrency, outputTokPerS }) {
  await page.getByRole('tab', { name: 'Measure' }).click();
  await page.getByRole('button', { name: 'Type a curve' }).click();
  await page.getByLabel('Engine measured').selectOption(engine);
  await page.getByLabel('GPU measured').selectOption(gpu);
  await page.getByLabel('Concurrency, row 1').fill(String(concurrency));
  await page.getByLabel('Output tokens/s, whole replica, row 1').fill(String(outputTokPerS));
  await page.getByRole('button', { name: 'Use this curve' }).click();
}
