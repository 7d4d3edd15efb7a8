import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { en } from '@/content/dashboard/en';
import { launchChromium, watchedPage } from '../support/browser';
import { keysReread, Visitor } from '../support/dashboard';
import { postgresServer, TestDeployment } from '../support/deployment';
import { fileOf } from '../support/files';
import { MARKUP } from '../support/hostile';
import { feature, geoJsonOf, rectangle } from '../support/layer-files';
import { findChromium } from '../support/machine';

const SETUPS = [
  ['npm start', 'embedded', (app) => app.start()],
  ...(postgresServer ? [['plain next start', 'server', (app) => app.startPlainNext()]] : []),
];
const PLACE = `Zebulon ${MARKUP}`;
const rowsOf = (csv) => Papa.parse(csv.trim(), { header: true }).data;

// The console tells of whatever the policy blocks, so each test also shows that its pages work within it.
describe.skipIf(!findChromium()).each(SETUPS)(
  'hostile text and the security policy, under %s',
  (_, database, start) => {
    let app;
    let browser;
    let person;
    let page;
    let problems;
    const see = (text, within = 'main') =>
      expect.poll(() => page.textContent(within), { timeout: 30_000 }).toContain(text);

    async function open(path) {
      ({ page, problems } = await watchedPage(browser, [app.url]));
      await page.context().addCookies([...person.cookies].map(([name, value]) => ({ name, value, url: app.url })));
      await page.goto(app.url + path);
    }

    beforeAll(async () => {
      app = await start(await TestDeployment.create(database));
      const places = Papa.unparse([
        ['Name', 'Latitude', 'Longitude'],
        [PLACE, 54.001, -85.001],
      ]);
      await app.unmap('import', fileOf('places.csv', places), '--as', MARKUP, '--licence', MARKUP);
      const zones = geoJsonOf([
        feature(MARKUP, 'Polygon', [rectangle(-85.1, 53.9, -84.9, 54.1)], { [MARKUP]: MARKUP }),
      ]);
      await app.unmap('layer', 'add', zones, '--id', 'zones', '--name-en', MARKUP, '--licence', MARKUP);
      person = await Visitor.signedUp(app);
      browser = await launchChromium('--enable-features=WebMCP');
    });
    afterEach(async () => {
      const injected = await page.locator('img[src=x]').count();
      await page.context().close();
      expect([injected, problems]).toEqual([0, []]);
    });
    afterAll(async () => {
      await browser?.close();
      await app.stop();
    });

    test("a dataset's and a layer's words, in the manual and through WebMCP", async () => {
      await open('/docs/coverage');
      await see(MARKUP);
      expect(await page.getAttribute('html', 'data-scripts')).toBe('on');
      const readDoc = () =>
        page.evaluate(async () => {
          const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'read_doc');
          return tool && document.modelContext.executeTool(tool, { path: '/docs/coverage' });
        });
      await expect.poll(readDoc).toContain('\\<img src=x');
    });

    test("a query, a record and a layer, in the playground and its map's credits", async () => {
      const tile = (path) => page.context().waitForEvent('response', (reply) => reply.url().includes(path));
      await open(`/playground?${new URLSearchParams({ q: PLACE, overlays: 'zones' })}`);
      expect((await tile('/site-api/layers/zones/')).ok()).toBe(true);
      await see(PLACE, 'section[aria-live]');
      await see(MARKUP, '.maplibregl-ctrl-attrib');
      await page.goto(`${app.url}/playground?action=inspect&at=-85.05,54.05&overlays=zones`);
      await see(`${MARKUP}${MARKUP}`, 'section[aria-live]');
    });

    test("a key's name, in the dashboard and the usage file", async () => {
      await app.request('/layers', await person.createKey({ name: MARKUP }));
      await keysReread();
      await open('/dashboard/keys');
      await see(MARKUP);
      await page.goto(`${app.url}/dashboard/usage`);
      await see(MARKUP);
      const rows = rowsOf((await person.request('/dashboard-api/usage.csv')).body);
      expect(rows.map((row) => row.key_name)).toContain(`'${MARKUP}`);
    });

    test("an upload's cells, in the batch page, its map's popup and the result", async () => {
      await open('/dashboard/batch');
      const csv = Papa.unparse([
        [MARKUP, 'Address'],
        [MARKUP, PLACE],
      ]);
      const file = { name: '<img src=x>.csv', mimeType: 'text/csv', buffer: Buffer.from(csv) };
      await page.locator('input[type=file]:enabled').setInputFiles(file);
      await see(MARKUP);
      await page.getByRole('button', { name: en.batch.start(1) }).click();
      await page.getByRole('region', { name: en.batch.list }).getByRole('button').first().click();
      await see(PLACE, '.maplibregl-popup');
      const saving = page.waitForEvent('download');
      await page.getByRole('button', { name: en.batch.download }).click();
      expect(rowsOf(readFileSync(await (await saving).path(), 'utf8'))).toMatchObject([
        { [`'${MARKUP}`]: `'${MARKUP}`, matched_address: expect.stringContaining(PLACE) },
      ]);
    });

    test.each(['/docs', '/playground', '/dashboard/account'])(
      'markup that did get into %s would not run',
      async (path) => {
        await open(path);
        const blocked = await page.evaluate(
          () =>
            new Promise((resolve) => {
              const seen = [];
              addEventListener('securitypolicyviolation', ({ effectiveDirective }) => {
                if (seen.push(effectiveDirective) === 2) resolve(seen.sort());
              });
              const markup = '<script>window.ran = true</script><img src="data:," onerror="window.ran = true">';
              document.body.append(document.createRange().createContextualFragment(markup));
            }),
        );
        expect([blocked, await page.evaluate(() => window.ran)]).toEqual([
          ['script-src-attr', 'script-src-elem'],
          undefined,
        ]);
        problems = problems.filter((problem) => !problem.includes('inline'));
      },
    );
  },
);
