import { afterAll, beforeAll, describe } from 'vitest';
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
  guardsSuite(
    serve('server', async (app) => {
      await (await app.start()).stop();
      await app.startPlainNext();
    }),
  );
});
