import { afterEach, describe, expect, test } from 'vitest';
import { PASSWORD, Visitor } from '../support/dashboard';
import { postgresServer, TestDeployment } from '../support/deployment';
import { SEARCH } from '../support/load';

describe.skipIf(!postgresServer)('under plain next start, with no UNMAP_SITE_URL', () => {
  let app;
  afterEach(() => app.stop());

  test.each([
    [[], { keyless: 401, signUp: 403 }],
    [['-H', '127.0.0.1'], { keyless: 200, signUp: 200 }],
  ])('the options %j give a caller who names localhost %j, and keys work', async (options, expected) => {
    app = await (await TestDeployment.create('server')).startPlainNext(options);
    const visitor = new Visitor(app);
    expect({
      keyless: (await visitor.request(`/site-api${SEARCH}`)).status,
      signUp: (await visitor.post('/sign-up', { email: visitor.email, password: PASSWORD })).status,
    }).toEqual(expected);
    expect((await app.request(SEARCH)).status).toBe(200);
  });
});
