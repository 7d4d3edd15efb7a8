import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DOC_PAGES, docPath } from '@/lib/docs/pages';
import { ERROR_STATUS } from '@/lib/errors';
import { TestDeployment } from '../support/deployment';
import { findChromium } from '../support/machine';

describe.skipIf(!findChromium())('the site, in Chromium', () => {
  let app;
  let browser;
  let page;
  const problems = [];

  beforeAll(async () => {
    app = await TestDeployment.create();
    await app.start();
    browser = await chromium.launch({ executablePath: findChromium() });
    page = await browser.newPage({ viewport: { width: 390, height: 800 } });
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('request', (request) => request.url().startsWith(app.url) || problems.push(request.url()));
    page.on('response', (response) => response.status() < 400 || problems.push(response.url()));
  });
  afterAll(async () => {
    await browser?.close();
    await app.stop();
  });

  test.each([['en'], ['fr']])(
    'every page in %s fits a phone, links only to pages that exist, and asks no other host',
    async (language) => {
      const known = ['/', '/fr', ...DOC_PAGES.flatMap((doc) => [docPath(doc, 'en'), docPath(doc, 'fr')])];
      for (const doc of DOC_PAGES) {
        await page.goto(app.url + docPath(doc, language));
        expect([await page.textContent('h1'), await page.getAttribute('html', 'lang')]).toEqual([
          doc.title[language],
          `${language}-CA`,
        ]);
        expect(known).toEqual(
          expect.arrayContaining(await page.$$eval('a', (links) => links.map((link) => link.pathname))),
        );
        expect(await page.evaluate(() => document.documentElement.scrollWidth), doc.slug).toBeLessThanOrEqual(390);
      }
      expect(problems).toEqual([]);
    },
  );

  test('every error code has its anchor, and the language switch keeps the page', async () => {
    await page.goto(`${app.url}/docs/errors`);
    await page.click('text=Français');
    await page.waitForURL('**/fr/docs/errors');
    expect(await page.$$eval('h2', (headings) => headings.map(({ id }) => id))).toEqual(Object.keys(ERROR_STATUS));
  });

  test('a page on another origin can call the API and read its limits', async () => {
    const key = await app.unmap('key', 'create');
    await page.goto(`http://127.0.0.1:${app.env.PORT}/`);
    const call = async ([url, token]) => {
      const response = await fetch(`${url}/geocode/search?q=Iqaluit`, {
        headers: { authorization: `Bearer ${token}` },
      });
      return [(await response.json())[0].name, response.headers.get('ratelimit')];
    };
    expect(await page.evaluate(call, [app.url, key])).toEqual(['Iqaluit', expect.stringContaining('r=999')]);
  });
});
