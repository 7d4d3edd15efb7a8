import { afterAll, beforeAll, describe } from 'vitest';
import { postgresServer, TestDeployment } from '../support/deployment';
import { documentsSuite } from './discovery/documents';
import { openApiSuite } from './discovery/openapi';

const SETUPS = [
  ['one origin', 'embedded', false, (app) => app.start()],
  ['two origins and two workers', 'embedded', true, (app) => app.start()],
  ...(postgresServer ? [['two origins, under plain next start', 'server', true, (app) => app.startPlainNext()]] : []),
];

describe.each(SETUPS)('discovery on %s', (_, database, isSplit, start) => {
  const context = { isSplit };
  beforeAll(async () => {
    const app = await TestDeployment.create(database);
    // The same server by two names.
    context.site = app.url;
    if (isSplit) app.url = `http://127.0.0.1:${app.env.PORT}`;
    if (isSplit) Object.assign(app.env, { UNMAP_SITE_URL: context.site, UNMAP_API_URL: app.url, UNMAP_WORKERS: '2' });
    Object.assign(context, { app, api: app.url });
    await start(app);
  });
  afterAll(() => context.app.stop());

  documentsSuite(context);
  if (!isSplit) openApiSuite(context);
});
