import { expect, test } from 'vitest';
import { imagePath, LANGUAGES, localPath, SITE_PAGES, twinPath } from '@/lib/docs/pages';
import { temporaryFolder } from '../../support/machine';
import { curlCommandsIn, runCurl } from '../../support/shell';

const EVERY_PAGE = LANGUAGES.flatMap((language) => SITE_PAGES.map((page) => ({ page, language })));
const HTML = { accept: 'text/html,application/xhtml+xml,*/*;q=0.8' };

export function siteSuite(context) {
  const read = (path, headers) => context.app.request(path, { key: null, headers });

  test('every page has its twin, by address and by Accept, with this deployment in it', async () => {
    const { url } = context.app;
    for (const { page, language } of EVERY_PAGE) {
      const path = localPath(page.path, language);
      const [html, asked, twin] = await Promise.all([
        read(path, HTML),
        read(path, { accept: 'text/markdown' }),
        read(twinPath(page, language)),
      ]);
      expect([html.status, twin.status, asked.body], path).toEqual([200, 200, twin.body]);
      expect(twin.headers.get('content-type')).toBe('text/markdown; charset=utf-8');
      expect(twin.body.startsWith(`# ${page.title[language]}\n`), path).toBe(true);
      expect(twin.body, path).not.toMatch(/^<[A-Z]|localhost:3000|\]\(\//m);
      expect(html.headers.get('link')).toContain(
        `<${url}${twinPath(page, language)}>; rel="alternate"; type="text/markdown"`,
      );
      for (const { headers } of [html, asked])
        expect(headers.get('link')).toMatch(/api-catalog.*llms\.txt.*openapi\.json.*agent-card/);
      expect(asked.headers.get('vary')).toMatch(/\bAccept(?:,|$)/);
      // Next drops that header from its own HTML, which then stays out of every cache.
      expect(html.headers.get(context.app.server ? 'vary' : 'cache-control')).toMatch(/\bAccept,|no-store/);
      const head = html.body.slice(0, html.body.indexOf('</head>'));
      expect(head, path).toContain(`hrefLang="fr" href="${url}${localPath(page.path, 'fr')}"`);
      expect(head, path).toContain(`property="og:image" content="${url}${imagePath(page, language)}"`);
    }
  });

  test.each([
    ['text/markdown, text/html', true],
    ['text/html, TEXT/Markdown;charset=utf-8', true],
    ['text/html;q=0.5, text/markdown;q=0.6', true],
    ['text/markdown;q=0.9, */*;q=0.1', true],
    ['text/markdown;q=0.5, text/html', false],
    ['text/markdown;q=0.5, */*', false],
    ['text/markdown;q=0', false],
    ['text/*', false],
    ['*/*', false],
  ])('Accept: %s gets Markdown: %s', async (accept, isMarkdown) => {
    expect((await read('/fr/docs/routing', { accept })).headers.get('content-type')).toContain(
      isMarkdown ? 'text/markdown' : 'text/html',
    );
  });

  test('twins hold the generated tables, and llms.txt and the sitemap lead to every page', async () => {
    const { url } = context.app;
    expect((await read('/docs/plans.md')).body).toContain('| `pro` | 10,000 | 5,000,000 |');
    expect((await read('/fr/docs/coverage.md')).body).toContain('| Saint-Exemple (fictive) | ON |');
    expect((await read('/llms-full.txt')).body).toMatch(/^# Quick start.*`GET \/tiles\/\{z\}\/\{x\}\/\{y\}`/s);
    const [llms, sitemap, robots] = await Promise.all(
      ['/llms.txt', '/sitemap.xml', '/robots.txt'].map(async (path) => (await read(path)).body),
    );
    for (const [, link] of llms.matchAll(/\]\(([^)]+)\)/g)) expect((await fetch(link)).status, link).toBe(200);
    for (const { page, language } of EVERY_PAGE) {
      expect(sitemap).toContain(`<loc>${url}${localPath(page.path, language)}</loc>`);
      if ('slug' in page) expect(llms).toContain(`(${url}${twinPath(page, language)})`);
    }
    expect(robots).toContain(`Sitemap: ${url}/sitemap.xml`);
  });

  test('a missing page is a 404 that suggests others to a person, and JSON to a program', async () => {
    expect(await read('/fr/docs/routng', HTML)).toMatchObject({
      status: 404,
      body: expect.stringMatching(/peut-être.*href="\/fr\/docs\/routing"/),
    });
    expect(await read('/nope/<b>', HTML)).toMatchObject({ status: 404, body: expect.stringContaining('off the map') });
    for (const path of ['/geocode/nope', '/docs/nope.md'])
      expect(await read(path)).toMatchObject({ status: 404, body: { code: 'not_found' } });
    expect((await read('/geocode/search?q=a', HTML)).body.code).toBe('unauthorized');
  });

  test("the manual's curl examples all run, and find something", async () => {
    const manual = (
      await Promise.all(['/llms-full.txt', '/fr/llms-full.txt'].map(async (path) => (await read(path)).body))
    ).join('\n');
    const commands = curlCommandsIn(manual);
    expect(commands).toHaveLength(manual.match(/^curl /gm).length);
    const folder = temporaryFolder();
    for (const command of new Set(commands))
      expect(await runCurl(command, context.app.key, folder), command).not.toMatch(
        /^\[\]$|"results":\[\]|"isError":true|"error"/,
      );
  });
}
