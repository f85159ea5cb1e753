/** The scenario in the address bar, which follows an edit after a pause. Poll it before a reload. */
export async function scenarioInAddress(page) {
  const response = await page.request.post('/api/v1/plan', { data: { link: page.url() } });
  return (await response.json()).scenario;
}
