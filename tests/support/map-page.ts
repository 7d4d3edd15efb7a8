import { once } from 'node:events';
import { createServer } from 'node:http';
import { launchChromium, watchedPage } from './browser';

/** A user's page, on an origin of its own, that draws a map with nothing but what the deployment serves. */
export async function openMapPage(apiUrl, viewport = { width: 900, height: 640 }) {
  const html = `<!doctype html><link rel="icon" href="data:,"><link rel="stylesheet" href="${apiUrl}/maplibre/maplibre-gl.css">
    <body style="margin:0"><div id="frame" style="height:100vh"></div>`;
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const pageUrl = `http://127.0.0.1:${server.address().port}/`;
  const browser = await launchChromium();
  const { page, problems, requests } = await watchedPage(browser, [apiUrl, pageUrl], { viewport });
  await page.goto(pageUrl);
  // As text, since the test runner rewrites any import() that it can see.
  await page.evaluate(`import('${apiUrl}/maplibre/maplibre-gl.mjs').then((module) => { window.maplibre = module; })`);

  return {
    page,
    problems,
    requests,
    show: (style, center, zoom) =>
      page.evaluate(
        async (options) => {
          window.map?.remove();
          window.map = new window.maplibre.Map({
            container: 'frame',
            fadeDuration: 0,
            canvasContextAttributes: { preserveDrawingBuffer: true },
            ...options,
          });
          await window.map.once('idle');
        },
        { style, center, zoom },
      ),
    /** The features that are drawn, as their style layer and their properties. */
    drawn: (point) =>
      page.evaluate(
        (at) =>
          window.map.queryRenderedFeatures(at ? window.map.project(at) : undefined).map(({ layer, properties }) => ({
            layer: layer.id,
            label: layer.layout?.['text-field']?.toString(),
            ...properties,
          })),
        point,
      ),
    colourAt: (point) =>
      page.evaluate((at) => {
        const { x, y } = window.map.project(at);
        const context = new OffscreenCanvas(1, 1).getContext('2d');
        context.drawImage(window.map.getCanvas(), -Math.round(x), -Math.round(y));
        return `#${[...context.getImageData(0, 0, 1, 1).data.slice(0, 3)].map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
      }, point),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
