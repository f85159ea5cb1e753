// Tokenbill's embed loader. It puts a widget where its tag stands, and keeps every widget as tall as its content.
(() => {
  const script = document.currentScript;
  const { origin } = new URL(script.src);
  const MAX_HEIGHT = 5000;
  const isWidget = (address) => address.startsWith(`${origin}/embed/`);
  const widgets = () => [...document.querySelectorAll('iframe')].filter((frame) => isWidget(frame.src));

  const { src, title = 'Tokenbill', height = 400 } = script.dataset;
  if (src && isWidget(src)) {
    const frame = Object.assign(document.createElement('iframe'), { src, title, height, loading: 'lazy' });
    frame.style.cssText = 'box-sizing:border-box;width:100%;border:1px solid #8885;border-radius:8px';
    script.after(frame);
  } else if (src) {
    console.error(`Tokenbill: data-src must start with ${origin}/embed/`);
  }

  window.addEventListener('message', (event) => {
    const { type, height } = event.data ?? {};
    if (event.origin !== origin || type !== 'tokenbill:height' || !Number.isFinite(height) || height <= 0) return;
    const frame = widgets().find(({ contentWindow }) => contentWindow === event.source);
    if (!frame) return;
    const borders = getComputedStyle(frame).boxSizing === 'border-box' ? frame.offsetHeight - frame.clientHeight : 0;
    frame.style.height = `${Math.min(Math.ceil(height) + borders, MAX_HEIGHT)}px`;
  });

  // A plain frame may have spoken before anyone listened. One that is still blank has another origin, hence the star.
  for (const frame of widgets()) frame.contentWindow?.postMessage('tokenbill:measure', '*');
})();
