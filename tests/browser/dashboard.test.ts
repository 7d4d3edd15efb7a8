import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { en } from '@/content/dashboard/en';
import { fr } from '@/content/dashboard/fr';
import { keysReread, PASSWORD, roomInMinute, sql, Visitor } from '../support/dashboard';
import { launch, TestDeployment } from '../support/deployment';
import { findChromium, until } from '../support/machine';

const MARKUP = '<img src=x onerror=alert()>';
const CLIENTS = `Client;Adresse;Ville\nA;123 Main St;Sampleton\n=1+1;zzzz ${MARKUP};qqqq\nÉ;125 Mian St;Sampleton\nD;;\n`;

describe.skipIf(!findChromium())('the dashboard in Chromium', () => {
  let app;
  let browser;
  let page;
  let problems;

  async function open(options, person) {
    const context = await browser.newContext({ ...options, permissions: ['clipboard-read', 'clipboard-write'] });
    if (person) await context.addCookies([...person.cookies].map(([name, value]) => ({ name, value, url: app.url })));
    page = await context.newPage();
    problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && problems.push(message.text()));
    page.on('dialog', (dialog) => (dialog.type() === 'alert' ? problems.push('markup ran') : dialog.accept()));
    page.on(
      'request',
      (request) => /^(?:http:\/\/localhost|blob:|data:)/.test(request.url()) || problems.push(request.url()),
    );
  }
  const press = (name, within = page) => within.getByRole('button', { name }).first().click();
  const confirm = (name) => press(name, page.getByRole('dialog'));
  const see = (text) => page.getByText(text).filter({ visible: true }).first().waitFor();
  const fill = (label, value, within = page) => within.getByLabel(label, { exact: true }).fill(value);
  const upload = (name, content) =>
    page
      .locator('input[type=file]:enabled')
      .setInputFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(content) });
  const status = async (key) => (await app.request('/layers', { key })).status;

  async function expectAccessible() {
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  }
  async function copy(position) {
    await page.getByRole('dialog').locator('button.copy').nth(position).click();
    return page.evaluate(() => navigator.clipboard.readText());
  }
  async function downloadFrom(control) {
    const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
    return readFileSync(await download.path(), 'utf8');
  }

  beforeAll(async () => {
    app = await (await TestDeployment.create()).start();
    browser = await chromium.launch({ executablePath: findChromium(), args: ['--enable-unsafe-swiftshader'] });
  });
  afterEach(async () => {
    await page.context().close();
    if (problems.length > 0) throw new Error(problems.join('\n'));
  });
  afterAll(async () => {
    await browser?.close();
    await app.stop();
  });

  describe.each([
    ['English, light, on a desktop', '', en, { colorScheme: 'light' }],
    ['French, dark, on a phone', '/fr', fr, { colorScheme: 'dark', viewport: { width: 360, height: 740 } }],
  ])('in %s', (_, prefix, text, options) => {
    const { people, keys, usage, batch, account, failures } = text;
    const visit = (path) => page.goto(`${app.url}${prefix}/dashboard${path}`);

    test('from sign-up to a key, a call, the chart, rotation, revocation and a 401', async () => {
      await open(options);
      await visit('/keys');
      await expectAccessible();
      await page.getByRole('link', { name: people.toSignUp }).click();
      await fill(people.email, new Visitor(app).email);
      await fill(people.password, PASSWORD);
      await expectAccessible();
      await press(people.signUp);
      await see(keys.emptyTitle);
      await expectAccessible();
      await visit('/usage');
      await see(usage.emptyTitle);
      await expectAccessible();

      await visit('/keys');
      await press(keys.create);
      await fill(keys.name, MARKUP);
      await page.getByText(keys.restrictions).click();
      await fill(keys.origins, 'https://example.org/page');
      await confirm(keys.create);
      await see(failures.bad_origin.replace('{}', 'https://example.org/page'));
      await expectAccessible();
      await fill(keys.origins, '');
      await confirm(keys.create);
      await see(keys.shownOnce);
      await expectAccessible();
      const key = await copy(0);
      expect(key).toMatch(/^um_live_\w{48}$/);
      await confirm(keys.tryIt);
      await see(keys.worked);
      for (const [tab, ...runner] of [
        ['curl', 'sh', '-c'],
        ['A2A', 'sh', '-c'],
        ['JavaScript', process.execPath, '--input-type=module', '-e'],
      ]) {
        await confirm(tab);
        expect((await launch(runner[0], [...runner.slice(1), await copy(1)]).done).stdout, tab).toContain('geonames');
      }
      await confirm('MCP');
      await page.getByLabel(keys.mcpClient).selectOption('Cursor');
      expect(JSON.parse(await copy(1)).mcpServers.unmap).toEqual({
        url: `${app.url}/mcp`,
        headers: { Authorization: `Bearer ${key}` },
      });
      await expectAccessible();
      await keysReread();
      await confirm(keys.done);
      await see(keys.justNow);
      expect(await page.content()).not.toContain(key);

      await page.getByRole('link', { name: text.tabs.usage, exact: true }).click();
      await page.getByRole('img', { name: text.calls(4) }).waitFor();
      await page.getByText(usage.asTable).click();
      await expectAccessible();
      await page.getByRole('link', { name: usage.key, exact: true }).click();
      await page.locator('th', { hasText: MARKUP }).waitFor({ state: 'attached' });
      expect(await downloadFrom(page.getByRole('link', { name: usage.export }))).toContain(`${MARKUP},live,geocode,4`);

      await visit('/keys');
      await press(keys.rotate);
      await expectAccessible();
      await confirm(keys.rotateKey);
      await see(keys.shownOnce);
      const replacement = await copy(0);
      await confirm(keys.done);
      await see(keys.until);
      expect([await status(key), await status(replacement)]).toEqual([200, 200]);
      await press(new RegExp(`^${keys.revoke} .*${key.slice(-4)}$`));
      await expectAccessible();
      await confirm(keys.revokeKey);
      await see(text.audit.actions.key_revoked);
      await page.getByText(keys.ended(1)).click();
      await expectAccessible();
      await keysReread();
      expect([await status(key), await status(replacement)]).toEqual([401, 200]);
    });

    test('a spreadsheet is confirmed, mapped with its doubtful rows first, and downloaded', async () => {
      await open(options, await Visitor.signedUp(app));
      await visit('/batch');
      await upload('broken.csv', 'Adresse;Ville\n"1 Elm;Hull\n');
      await see(failures.open_quote.replace('{}', '2'));
      await expectAccessible();
      const dataTransfer = await page.evaluateHandle((content) => {
        const dropped = new DataTransfer();
        dropped.items.add(new File([content], 'clients.csv'));
        return dropped;
      }, CLIENTS);
      await page.getByText(batch.drop).dispatchEvent('drop', { dataTransfer });
      await see(batch.confirm);
      expect(await page.getByLabel(batch.roles.city, { exact: true }).locator(':checked').textContent()).toBe('Ville');
      await expectAccessible();
      const tile = page.waitForResponse(/\/site-api\/tiles\//);
      await press(batch.start(4));
      await see(batch.progress(4, 4));
      expect((await tile).ok()).toBe(true);
      const rows = page.getByRole('region', { name: batch.list }).getByRole('listitem');
      expect(await rows.allTextContents()).toEqual(
        ['doubtful', 'not found', 'no address', 'good'].map((verdict) =>
          expect.stringMatching(`^${batch.verdicts[verdict]}`),
        ),
      );

      // Choosing a row puts its point in the middle, where a click finds it drawn.
      const [popup, canvas] = [page.locator('.maplibregl-popup'), page.locator('canvas')];
      await rows.first().getByRole('button').click();
      expect(await popup.textContent()).toContain('125 Main Street');
      // The points are framed 100 pixels above the bottom of a narrow map.
      const [frame, credits] = [
        await canvas.boundingBox(),
        await page.locator('.maplibregl-ctrl-attrib').boundingBox(),
      ];
      expect(frame.y + frame.height - credits.y).toBeLessThan(90);
      await canvas.click({ position: { x: 5, y: 5 } });
      await popup.waitFor({ state: 'detached' });
      await until(() => canvas.click().then(() => popup.isVisible()), 'the point to be drawn');
      await expectAccessible();
      const lines = (await downloadFrom(page.getByRole('button', { name: batch.download }))).split('\n');
      expect(lines.map((line) => line.split(',')[0])).toEqual(['\ufeffClient', 'A', `"'=1+1"`, 'É', 'D', '']);
    });

    test("a page that the dashboard lacks is the site's 404 page", async () => {
      await open(options);
      const response = await visit('/nope');
      expect([response.status(), response.headers()['content-type']]).toEqual([404, 'text/html; charset=utf-8']);
      expect(await page.locator('html').getAttribute('lang')).toMatch(prefix ? /^fr/ : /^en/);
    });

    test('a password is reset and changed, and the account deleted', async () => {
      const { email } = await Visitor.signedUp(app);
      await open(options);
      await visit('/forgot-password');
      await see('unmap account reset');
      await expectAccessible();
      const link = await app.unmap('account', 'reset', email, '--lang', prefix ? 'fr' : 'en');
      await page.goto(link);
      await fill(people.newPassword, 'the second password');
      await expectAccessible();
      await press(people.setPassword);
      await see(people.passwordSet);
      for (const dead of [link, link.replace(/=.*/, '=bad'), `${link}%00`]) {
        await page.goto(dead);
        await see(failures.bad_link);
        expect(await page.getByLabel(people.newPassword).count()).toBe(0);
      }

      await visit('/account');
      await fill(people.email, email);
      await fill(people.password, PASSWORD);
      await press(text.titles['sign-in']);
      await see(failures.wrong_credentials);
      await fill(people.password, 'the second password');
      await press(text.titles['sign-in']);
      await fill(people.currentPassword, 'the second password');
      await fill(people.newPassword, 'the third password');
      await press(account.changePassword);
      await see(account.changed);
      await expectAccessible();
      await press(account.delete);
      await fill(people.password, 'the third password', page.getByRole('dialog'));
      await expectAccessible();
      await confirm(account.deleteForGood);
      await see(people.deleted);
      expect(await app.unmap('account', 'list')).not.toContain(email);
    });
  });

  test('a key is made with the keyboard alone, and the focus comes back', async () => {
    const person = await Visitor.signedUp(app);
    await person.createKey();
    await open({}, person);
    await page.goto(`${app.url}/dashboard/keys`);
    await page.getByRole('button', { name: en.keys.create, disabled: false }).waitFor();
    const focused = () => page.evaluate(() => document.activeElement.textContent);
    for (let tabs = 0; tabs < 30 && (await focused()) !== en.keys.create; tabs++) await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.keyboard.type('typed\n');
    await see(en.keys.shownOnce);
    await page.keyboard.press('Escape');
    await page.getByRole('rowheader', { name: 'typed' }).waitFor();
    expect(await focused()).toBe(en.keys.create);
    await press(en.signOut);
    await see(en.people.signInLead);
  });

  test("a dialog's error is scrolled into view", async () => {
    await open({ viewport: { width: 360, height: 500 } }, await Visitor.signedUp(app));
    await page.goto(`${app.url}/dashboard/keys`);
    await press(en.keys.create);
    await page.getByText(en.keys.restrictions).click();
    await fill(en.keys.origins, 'https://example.org/page');
    await fill(en.keys.name, 'app');
    await page.keyboard.press('Enter');
    const dialog = page.getByRole('dialog');
    const bottom = ({ y, height }) => y + height;
    await expect
      .poll(async () => bottom(await dialog.getByRole('alert').boundingBox()) - bottom(await dialog.boundingBox()))
      .toBeLessThan(0);
  });

  test('a key is copied from its dialog without the clipboard API, as over plain HTTP', async () => {
    await open({}, await Visitor.signedUp(app));
    await page.addInitScript(() => {
      window.realClipboard = navigator.clipboard;
      Object.defineProperty(navigator, 'clipboard', { value: undefined });
    });
    await page.goto(`${app.url}/dashboard/keys`);
    await press(en.keys.create);
    await fill(en.keys.name, 'app');
    await confirm(en.keys.create);
    await confirm('Copy');
    expect(await status(await page.evaluate(() => window.realClipboard.readText()))).toBe(200);
    expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Copied');
  });

  test('a long name leaves room for who did it', async () => {
    const person = await Visitor.signedUp(app);
    await person.createKey({ name: 'W'.repeat(60) });
    await open({ viewport: { width: 800, height: 800 } }, person);
    await page.goto(`${app.url}/dashboard/keys`);
    const lines = await page
      .locator('#activity td')
      .first()
      .evaluate((cell) => {
        const range = document.createRange();
        range.selectNodeContents(cell);
        return range.getClientRects().length;
      });
    expect(lines).toBe(1);
  });

  test('a long spreadsheet waits out the minute, outlasts a lost connection, and stops where the allowance does', async () => {
    const person = await Visitor.signedUp(app);
    await person.spend(100_000 - 1_130);
    await open({}, person);
    // The map's tiles would use the allowance too.
    await page.route('**/site-api/**', (route) => route.abort());
    await page.route('**/batch/geocode', (route) => route.abort(), { times: 1 });
    await page.goto(`${app.url}/dashboard/batch`);
    await upload('towns.csv', `Id,City\n${Array.from({ length: 1_200 }, (_, id) => `${id},Iqaluit\n`).join('')}`);
    await see(en.batch.short(1_130));
    await press(en.batch.start(1_200));
    await see(en.failures.offline);
    await roomInMinute(10);
    await press(en.batch.resume);
    await see(en.batch.waiting);
    await page.getByText(en.failures.quota_exceeded).waitFor({ timeout: 80_000 });
    await see(en.batch.progress(1_130, 1_200));
    await app.unmap('account', 'plan', person.email, 'pro');
    await keysReread();
    await press(en.batch.resume);
    const lines = (await downloadFrom(page.getByRole('button', { name: en.batch.download }))).trim().split('\n');
    expect(lines.slice(1).map((line) => Number(line.split(',')[0]))).toEqual([...Array(1_200).keys()]);
  });

  test('a page that cannot be read says so, and can be tried again', async () => {
    await open({}, await Visitor.signedUp(app));
    await sql(app, (db) => db`alter table audit_events rename to audit_events_away`);
    await page.goto(`${app.url}/fr/dashboard/keys`);
    await see(fr.broken).finally(() => sql(app, (db) => db`alter table audit_events_away rename to audit_events`));
    await expectAccessible();
    await press(fr.retry);
    await see(fr.keys.emptyTitle);
    // React reports the failure that was caused here.
    problems.length = 0;
  });
});
