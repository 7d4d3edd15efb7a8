import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { axeViolations, launchChromium, PHONE, watchedPage } from '../support/browser';
import { TestDeployment } from '../support/deployment';
import { findChromium } from '../support/machine';
import { runCurl } from '../support/shell';
import { oneStreet, REGINA, saved } from '../support/towns';

const PATIENT = { timeout: 30_000 };

describe.skipIf(!findChromium())('the playground', () => {
  let app;
  let browser;
  let page;
  let problems;
  let requests;
  async function open(path, options, origin = app.url) {
    ({ page, problems, requests } = await watchedPage(browser, [origin], options));
    await page.goto(origin + path, { waitUntil: 'networkidle' });
  }
  const results = () => expect.poll(() => page.locator('section[aria-live]').innerText(), PATIENT);
  const clickMap = (x, y) => page.locator('canvas').click({ position: { x, y } });

  /** How many of the map's pixels have this colour. */
  async function pixels(colour) {
    const data = await sharp(await page.locator('canvas').screenshot())
      .removeAlpha()
      .raw()
      .toBuffer();
    const wanted = Buffer.from(colour.slice(1), 'hex');
    let count = 0;
    for (let at = 0; at < data.length; at += 3)
      count += wanted.every((byte, channel) => Math.abs(data[at + channel] - byte) < 6);
    return count;
  }
  const drawn = (colour) => expect.poll(() => pixels(colour), PATIENT);

  /** Runs the request on show in each protocol, and returns the JSON that they all give. */
  async function runRequests() {
    const replies = [];
    for (const protocol of ['REST', 'A2A', 'MCP']) {
      await page.getByRole('radio', { name: protocol }).check();
      replies.push(JSON.parse(await runCurl(await page.locator('.requests pre').last().textContent(), app.key)));
    }
    const [rest, a2a, mcp] = replies;
    expect([a2a.result.message.parts[1].data, mcp.result.structuredContent.result]).toEqual([rest, rest]);
    return rest;
  }

  beforeAll(async () => {
    app = await (await TestDeployment.create()).start();
    browser = await launchChromium();
  });
  afterEach(async () => {
    const source = await page.content();
    await page.context().close();
    expect([problems, /um_(?:live|test)_/.test(source + requests)]).toEqual([[], false]);
  });
  afterAll(async () => {
    await browser?.close();
    await app.stop();
  });

  test('search suggests as one types, and its link brings the same answer back, in either language', async () => {
    await open('/playground');
    expect(await page.textContent('.map-frame .notice')).toMatch(/fictional/);
    await page.getByRole('combobox', { name: 'Address or place' }).pressSequentially('123 main s');
    await page.getByRole('option', { name: /^123 Main Street.*fictional/ }).waitFor();
    expect(await axeViolations(page)).toEqual([]);
    for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
    await results().toMatch(/^123 Main Street, Sampleton/);
    await drawn('#b92a1e').toBeGreaterThan(100);
    expect((await runRequests())[0].address.housenumber).toBe('123');
    await page.waitForURL(/q=123.*view=-85\.00\d+,53\.99\d+,16/);
    await page.click('text=Français');
    await results().toMatch(/^123.*Main, Saint-Exemple.*fictif/s);
  });

  test('Back returns to the search before, and a point typed in is inspected', async () => {
    await open('/playground?q=Iqaluit');
    await page.getByRole('combobox', { name: 'Address or place' }).fill('-63.57, 44.65');
    await page.keyboard.press('Enter');
    await results().toMatch(/Halifax.*Nova Scotia/s);
    await page.goBack();
    await results().toMatch(/^Iqaluit/);
  });

  test('a click reverse geocodes and identifies', async () => {
    await open('/playground?view=-85.0046,54.0027,16');
    const { width, height } = await page.locator('canvas').boundingBox();
    await clickMap(width / 2, height / 2);
    await results().toMatch(
      /Tamarack.*Provinces and territories\s+Ontario.*Municipalities\s+Sampleton.*Parks and protected areas\s+Tamarack Park/s,
    );
    expect((await runRequests()).results).toHaveLength(3);
    expect(await axeViolations(page)).toEqual([]);
  });

  test('nearby works from the keyboard, on a phone, in the dark', async () => {
    await open('/fr/playground', { viewport: PHONE, colorScheme: 'dark' });
    await page.getByRole('radio', { name: 'Autour' }).check();
    await page.getByLabel('Catégorie').selectOption({ label: 'Pharmacie' });
    await page.getByRole('button', { name: 'Utiliser le centre' }).press('Enter');
    await results().toMatch(/Pharmacie de la rue Main.*Pharmacie Saint-Joseph/s);
    expect(await runRequests()).toHaveLength(2);
    expect([await axeViolations(page), await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([
      [],
      PHONE.width,
    ]);
    expect(requests).toContainEqual(expect.stringContaining('/site-api/styles/base.json?mode=dark&lang=fr'));
  });

  test('a route has its line, its steps and its warnings, and a refusal is shown', async () => {
    await open('/playground?action=route&view=-85,54,14');
    await clickMap(300, 200);
    await page.getByRole('combobox', { name: 'To', exact: true }).fill('10 Island Road');
    await page.keyboard.press('Tab');
    await results().toMatch(/takes a ferry.*min.*Specimen Island Ferry.*destination/s);
    expect((await runRequests()).warnings).toMatchObject([{ code: 'FERRY' }]);
    await drawn('#1f6fd0').toBeGreaterThan(1_500);
    expect(await axeViolations(page)).toEqual([]);
    await page.getByRole('combobox', { name: 'From' }).fill('-122.33, 47.6');
    await page.keyboard.press('Enter');
    await results().toMatch(/outside Canada/);
    expect(problems.splice(0)).toEqual([expect.stringMatching(/^422/)]);
  });

  test('isochrones and overlays are drawn, and outlast a change of style', async () => {
    await open('/playground?action=isochrone&at=-85,54&mode=pedestrian&overlays=nope');
    await results().toMatch(/Within 5 min.*Within 15 min/s);
    expect((await runRequests()).features).toHaveLength(3);
    expect(await pixels('#c22f5b')).toBe(0);
    await page.getByLabel('Municipalities').check();
    await page.getByLabel('Style').selectOption('muted');
    await drawn('#c22f5b').toBeGreaterThan(30);
    await drawn('#d8402f').toBeGreaterThan(200);
    expect(page.url()).toMatch(/style=muted&overlays=municipalities/);
  });

  test('it opens on imported streets, and markup in a name stays text', async () => {
    await app.unmap('import', saved(oneStreet(REGINA, '<img src=x onerror=alert(1)> Street'), 'regina'));
    await open('/playground?action=inspect');
    await page.getByRole('button', { name: 'centre' }).click();
    await results().toContain('<img src=x onerror=alert(1)> Street');
    expect(await page.locator('.map-frame .notice').count()).toBe(0);
  });

  test.each([
    [{}, 'Sign in to use the playground'],
    [{ UNMAP_DEMO_CALLS: '500' }, 'shared demo allowance'],
  ])('a public deployment with %o says: %s', async (settings, words) => {
    const other = await TestDeployment.create('embedded', settings);
    other.env.UNMAP_SITE_URL = `http://maps.example.ca:${other.env.PORT}`;
    await other.start();
    const own = browser;
    browser = await launchChromium('--host-resolver-rules=MAP maps.example.ca 127.0.0.1');
    try {
      await open('/playground?q=Iqaluit', {}, other.env.UNMAP_SITE_URL);
      const text = await page.innerText('main');
      expect([text.includes(words), text.includes('NU')]).toEqual([true, 'UNMAP_DEMO_CALLS' in settings]);
      expect([problems, /um_(?:live|test)_/.test(await page.content())]).toEqual([[], false]);
    } finally {
      await browser.close();
      browser = own;
      await other.stop();
      await open('/robots.txt');
    }
  });
});
