import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { DOC_PAGES, imagePath, LANGUAGES, localPath, PLAYGROUND, SITE_PAGES } from '@/lib/docs/pages';
import { axeViolations, launchChromium, PHONE, watchedPage } from '../support/browser';
import { TestDeployment } from '../support/deployment';
import { findChromium } from '../support/machine';

const TOOLS = ['get_plans', 'list_docs', 'read_doc', 'search_docs'];

describe.skipIf(!findChromium())('the site, in Chromium', () => {
  let app;
  let browser;
  let opened = [];
  async function open(path, options, from = browser, beforeLoad = undefined) {
    const watched = await watchedPage(from, [app.url], options);
    opened.push(watched);
    if (beforeLoad) await watched.page.addInitScript(beforeLoad);
    await watched.page.goto(app.url + path, { waitUntil: 'networkidle' });
    return watched;
  }

  beforeAll(async () => {
    app = await (await TestDeployment.create()).start();
    browser = await launchChromium();
  });
  afterEach(async () => {
    const all = opened;
    opened = [];
    for (const { page } of all) await page.context().close();
    expect(all.flatMap(({ problems }) => problems)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await app.stop();
  });

  test.each([
    ['en', 'light', { width: 1280, height: 800 }],
    ['fr', 'dark', PHONE],
  ])('every page in %s, %s, fits, has no axe violation and no dead link', async (language, colorScheme, viewport) => {
    const { page, requests } = await open('/docs', { colorScheme, viewport });
    const [links, ids] = [new Set(), new Map()];
    for (const { path, title } of SITE_PAGES.filter((each) => each !== PLAYGROUND)) {
      await page.goto(app.url + localPath(path, language));
      expect([await page.textContent('h1'), await page.getAttribute('html', 'lang')]).toEqual([
        title[language],
        `${language}-CA`,
      ]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBeLessThanOrEqual(viewport.width);
      expect(await axeViolations(page)).toEqual([]);
      for (const href of await page.$$eval('a', (all) => all.map((link) => link.href))) links.add(href);
      ids.set(page.url(), await page.$$eval('[id]', (all) => all.map(({ id }) => id)));
    }
    for (const link of links) {
      const [address, anchor] = link.split('#');
      expect([address.startsWith(app.url), (await fetch(address)).status], link).toEqual([true, 200]);
      if (anchor) expect(ids.get(address), link).toContain(decodeURIComponent(anchor));
    }
    for (const script of new Set(requests.filter((url) => /\.m?js$/.test(url))))
      expect((await (await fetch(script)).text()).includes('maplibregl'), script).toBe(false);
  });

  test('every page has a social image of its own', async () => {
    const images = new Set();
    for (const path of LANGUAGES.flatMap((language) => SITE_PAGES.map((page) => imagePath(page, language)))) {
      const png = Buffer.from(await (await fetch(app.url + path)).arrayBuffer());
      expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], path).toEqual([
        'PNG',
        1200,
        630,
      ]);
      images.add(png.toString('base64'));
    }
    expect(images.size).toBe(SITE_PAGES.length * 2);
  });

  test('the manual reads without JavaScript, on a phone too', async () => {
    const { page } = await open('/docs/routing', { javaScriptEnabled: false, viewport: PHONE });
    await page.click('summary');
    await page.getByRole('link', { name: 'API reference' }).click();
    expect(await page.locator('pre.shiki span[style]').first().isVisible()).toBe(true);
    expect(await page.getByRole('button').count()).toBe(0);
    await page.click('text=Français');
    expect(await page.textContent('h1')).toBe('Référence de l’API');
  });

  test('search works by keyboard, and ignores accents', async () => {
    const { page } = await open('/fr');
    await page.keyboard.press('/');
    await page.keyboard.type('itineraires');
    await expect.poll(() => page.getByRole('option').first().textContent()).toMatch(/^Itinéraires/);
    expect(await axeViolations(page)).toEqual([]);
    await page.keyboard.press('Escape');
    await page.keyboard.press('Control+k');
    await page.getByRole('combobox').fill('zzzqqq');
    await page.getByText('Aucun résultat').waitFor();
    await page.getByRole('combobox').fill('cámions');
    await page.getByRole('option', { name: /Camions/ }).waitFor();
    for (const key of ['ArrowDown', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
    await page.waitForURL('**/fr/docs/routing#camions');
  });

  test('the language switch keeps the page, the theme is remembered, and code is copied', async () => {
    const { page } = await open('/docs/agents/mcp', { permissions: ['clipboard-read', 'clipboard-write'] });
    const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await paper();
    await page.getByRole('button', { name: 'Dark theme' }).click();
    await page.click('text=Français');
    await page.waitForURL('**/fr/docs/agents/mcp', { waitUntil: 'networkidle' });
    expect(await paper()).not.toBe(light);
    await page.getByRole('button', { name: 'Copier' }).click();
    await page.getByText('Copié').waitFor();
    expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText())).mcpServers.unmap.url).toBe(
      `${app.url}/mcp`,
    );
  });

  test('the language switch keeps the section', async () => {
    const { page } = await open('/docs/routing');
    await page.locator('.contents').getByRole('link', { name: 'Trucks' }).click();
    await page.click('text=Français');
    await page.waitForURL('**/fr/docs/routing#trucks');
    expect(await page.textContent('h2:has(:target)')).toBe('Camions');
  });

  test('the 404 page has no axe violation', async () => {
    const { page, problems } = await open('/docs/trucks');
    expect([await axeViolations(page), problems.splice(0)]).toEqual([[], [`404 ${app.url}/docs/trucks`]]);
    await page.getByRole('link', { name: 'Routing › Trucks' }).click();
    await page.waitForURL('**/docs/routing#trucks');
  });

  test('the four tools work through native WebMCP, once on every page', async () => {
    const native = await launchChromium('--enable-features=WebMCP');
    try {
      const { page, requests } = await open('/', {}, native);
      const names = () =>
        page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name).sort());
      const call = (name, input) =>
        page.evaluate(
          async ([wanted, given]) => {
            const tool = (await document.modelContext.getTools()).find((each) => each.name === wanted);
            return document.modelContext.executeTool(tool, given);
          },
          [name, input],
        );
      const json = async (name, input) => JSON.parse(await call(name, input));
      for (const go of [
        () => page.click('text=Dashboard'),
        () => page.click('text=Pricing'),
        () => page.goBack(),
        () => page.goto(`${app.url}/fr/docs`),
      ]) {
        await go();
        await expect.poll(() => names().catch(() => [])).toEqual(TOOLS);
      }

      const { results } = await json('search_docs', { query: 'How do I avoid ferries?', language: 'en', limit: 3 });
      expect([results.length, results.map(({ url }) => url).join()]).toEqual([
        3,
        expect.stringContaining('/docs/routing'),
      ]);
      expect(await call('read_doc', { path: results[0].url })).toMatch(/^# /);
      expect((await json('list_docs', {})).pages.map(({ path }) => path)).toEqual(
        DOC_PAGES.map(({ path }) => `/fr${path}`),
      );
      expect((await json('get_plans', {})).plans).toContainEqual({
        id: 'dev',
        calls_per_minute_per_key: 1000,
        calls_per_month_per_account: 100_000,
      });

      const before = requests.length;
      const paths = [
        '/dashboard/keys',
        '/geocode/search?q=a',
        '//example.ca/docs',
        'https://example.ca/docs',
        '/docs/../site-api/layers',
        'javascript:1',
        7,
      ];
      const refused = [
        ...paths.map((path) => ['read_doc', { path }]),
        ['search_docs', {}],
        ['search_docs', { query: 'a', limit: -1 }],
        ['list_docs', { language: 'de' }],
      ];
      for (const [name, input] of refused)
        expect(await json(name, input)).toEqual({ isError: true, error: expect.stringMatching(/must|required/) });
      expect(requests.slice(before)).toEqual([]);
      await page.context().close();
    } finally {
      await native.close();
    }
  });

  test('an older preview gets them on navigator, even if it rejects one, and any other browser is left alone', async () => {
    const { page } = await open('/docs', {}, browser, () => {
      const tools = [];
      navigator.modelContext = {
        tools,
        registerTool: (tool) => (tools.push(tool) === 1 ? Promise.reject(new Error('No')) : undefined),
      };
    });
    expect(await page.evaluate(() => navigator.modelContext.tools.map(({ name }) => name).sort())).toEqual(TOOLS);
    expect(
      await page.evaluate(() =>
        navigator.modelContext.tools.find(({ name }) => name === 'read_doc').execute({ path: '/pricing' }),
      ),
    ).toContain('| `dev` |');
    const plain = await open('/docs');
    expect(await plain.page.evaluate(() => ['modelContext' in document, 'modelContext' in navigator])).toEqual([
      false,
      false,
    ]);
  });

  test('a page on another origin can call the API and read its limits', async () => {
    const key = await app.unmap('key', 'create');
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${app.env.PORT}/robots.txt`);
    const call = async ([url, token]) => {
      const response = await fetch(`${url}/geocode/search?q=Iqaluit`, {
        headers: { authorization: `Bearer ${token}` },
      });
      return [(await response.json())[0].name, response.headers.get('ratelimit')];
    };
    expect(await page.evaluate(call, [app.url, key])).toEqual(['Iqaluit', expect.stringContaining('r=999')]);
  });
});
