import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DATABASES, postgresServer, TestDeployment } from '../support/deployment';
import { batchSuite } from './accounts/batch';
import { guardsSuite } from './accounts/guards';
import { keysSuite } from './accounts/keys';
import { peopleSuite } from './accounts/people';

function serve(database, start) {
  const context = {};
  beforeAll(async () => {
    context.app = await TestDeployment.create(database, { UNMAP_WORKERS: '2' });
    await start(context.app);
  });
  afterAll(() => context.app.stop());
  return context;
}

describe.each(DATABASES)('the dashboard, with two workers on the %s database', (database) => {
  const context = serve(database, (app) => app.start());
  peopleSuite(context);
  keysSuite(context);
  guardsSuite(context);
  if (database === 'embedded') batchSuite(context);
});

describe.skipIf(!postgresServer)('the dashboard under plain Next.js', () => {
  const context = serve('server', async (app) => {
    await (await app.start()).stop();
    await app.startPlainNext();
  });
  guardsSuite(context);

  test("tiles through the site's door arrive whole", async () => {
    const headers = { 'sec-fetch-site': 'same-origin', 'accept-encoding': 'gzip' };
    expect((await context.app.request('/site-api/tiles/0/0/0', { headers })).body).toContain('earth');
  });

  test('a clean stop loses no count', async () => {
    const { app } = context;
    const key = await app.unmap('key', 'create', '--name', 'counted');
    await Promise.all(Array.from({ length: 10 }, () => app.request('/layers', { key })));
    await app.stop();
    expect(await app.unmap('key', 'list')).toMatch(/ 10 +counted +- +\w{4} +never +all$/m);
  });
});
