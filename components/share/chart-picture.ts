const SCALE = 2;
const MARGIN = 16;
/** A drawing that leaves the page loses the style sheet, and with it every colour variable. */
const PAINT = ['fill', 'stroke', 'font-family', 'font-size', 'font-weight'];

async function imageOf(svg: Element): Promise<HTMLImageElement> {
  const copy = svg.cloneNode(true) as SVGElement;
  const originals = svg.querySelectorAll('*');
  copy.querySelectorAll<SVGElement>('*').forEach((element, index) => {
    const style = getComputedStyle(originals.item(index));
    for (const property of PAINT) element.style.setProperty(property, style.getPropertyValue(property));
  });
  const { width, height } = svg.getBoundingClientRect();
  copy.removeAttribute('style');
  copy.setAttribute('width', String(width));
  copy.setAttribute('height', String(height));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  return image;
}

/** Draws an element's text word by word, where the page laid it out. */
function drawText(context: OffscreenCanvasRenderingContext2D, element: Element): void {
  const { color, fontWeight, fontSize, fontFamily } = getComputedStyle(element);
  Object.assign(context, { fillStyle: color, font: `${fontWeight} ${fontSize} ${fontFamily}` });
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    // A line may also break after a hyphen.
    for (const { 0: word, index } of texts.currentNode.textContent?.matchAll(/[^\s-]*-|[^\s-]+/g) ?? []) {
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      const { left, top } = [...range.getClientRects()].at(-1) ?? new DOMRect();
      context.fillText(word, left, top + context.measureText(word).fontBoundingBoxAscent);
    }
  }
}

function drawSwatch(context: OffscreenCanvasRenderingContext2D, swatch: Element): void {
  const { left, top, width } = swatch.getBoundingClientRect();
  context.fillStyle = getComputedStyle(swatch).backgroundColor;
  context.beginPath();
  context.arc(left + width / 2, top + width / 2, width / 2, 0, 2 * Math.PI);
  context.fill();
}

/** A chart as it is on the screen, with its title, legend and source line, as a PNG. */
export async function pictureOf(chart: Element | null): Promise<Blob> {
  const svg = chart?.querySelector('svg');
  const source = chart?.querySelector('[data-chart-source]');
  if (!chart || !svg || !source) throw new Error('The chart is not drawn yet.');
  const image = await imageOf(svg);

  const { left, top, width } = chart.getBoundingClientRect();
  const height = source.getBoundingClientRect().bottom - top + MARGIN;
  const canvas = new OffscreenCanvas(width * SCALE, height * SCALE);
  const context = canvas.getContext('2d');
  if (!context) throw new Error('This browser cannot draw pictures.');
  context.scale(SCALE, SCALE);
  context.fillStyle = getComputedStyle(chart).backgroundColor;
  context.fillRect(0, 0, width, height);
  context.translate(-left, -top);

  const box = svg.getBoundingClientRect();
  context.drawImage(image, box.left, box.top, box.width, box.height);
  for (const text of chart.querySelectorAll('[data-chart-title], [data-chart-legend], [data-chart-source]')) {
    drawText(context, text);
  }
  for (const swatch of chart.querySelectorAll('[data-chart-legend] [aria-hidden]')) drawSwatch(context, swatch);
  return canvas.convertToBlob({ type: 'image/png' });
}
