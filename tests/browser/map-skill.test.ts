import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { TestDeployment } from '../support/deployment';
import { findChromium, temporaryFolder } from '../support/machine';
import { openMapPage } from '../support/map-page';

test.skipIf(!findChromium())(
  'the page in the maps skill, saved as a file, draws streets, a marker and a route',
  async () => {
    const app = await (await TestDeployment.create()).start();
    const { page, problems, drawn, close } = await openMapPage(app.url);
    try {
      const skill = await app.get('/.well-known/agent-skills/unmap-maps/SKILL.md');
      const file = pathToFileURL(join(temporaryFolder(), 'map.html'));
      writeFileSync(file, /```html\n(.*?)```/s.exec(skill)[1].replace('YOUR_KEY', app.key));
      await page.goto(file.href);
      await page.waitForFunction(() => window.map?.getLayer?.('route') && window.map.loaded());
      await expect
        .poll(async () => (await drawn()).map(({ layer }) => layer), { timeout: 30_000 })
        .toEqual(expect.arrayContaining(['route', expect.stringMatching(/^roads/)]));
      await page.click('.maplibregl-marker');
      expect(await page.textContent('.maplibregl-popup-content')).toMatch(/^Start/);
      expect(problems.filter((problem) => problem !== file.href)).toEqual([]);
    } finally {
      await close();
      await app.stop();
    }
  },
);
