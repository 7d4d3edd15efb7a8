import { afterAll, beforeAll, describe } from 'vitest';
import { DATABASES, postgresServer, TestDeployment } from '../support/deployment';
import { a2aSuite } from './api/a2a';
import { headersSuite } from './api/headers';
import { mapsSuite } from './api/maps';
import { mcpSuite } from './api/mcp';
import { restSuite } from './api/rest';
import { siteSuite } from './api/site';
import { skillsSuite } from './api/skills';

const SETUPS = [
  ...DATABASES.map((database) => [`npm start, ${database} database`, database, (app) => app.start(['start'], ['npm'])]),
  ...(postgresServer ? [['plain next start', 'server', (app) => app.startPlainNext()]] : []),
];

describe.each(SETUPS)('the API with nothing imported, under %s', (_, database, start) => {
  const context = {};
  beforeAll(async () => {
    context.app = await TestDeployment.create(database);
    await start(context.app);
  });
  afterAll(() => context.app.stop());

  skillsSuite(context);
  restSuite(context);
  a2aSuite(context);
  mcpSuite(context);
  mapsSuite(context);
  siteSuite(context);
  headersSuite(context);
});
