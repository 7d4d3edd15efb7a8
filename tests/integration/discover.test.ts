import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { TestDeployment } from '../support/deployment';
import { freePort, temporaryFolder } from '../support/machine';
import { CARD_PATH, startOtherAgent, weatherCard } from '../support/other-agent';

const TOKEN = 'weather-token-0123456789';

let app;
let agent;
let bystander;
const cacheFolder = () => join(app.env.UNMAP_DATA_DIR, 'discovery-cache');
const unmap = (...args) => app.launch(args).done;
const calls = (server = agent) => server.requests.filter(({ method }) => method === 'POST');
const cardRequests = () => agent.requests.filter(({ path }) => path === CARD_PATH);
const hits = async (params) => (await app.request('/registry/agents', { params, key: null })).body.hits;
const serve = (path, answer) => {
  agent.intercept = (request, response) => request.path === path && (answer(response, request) ?? true);
};

async function trace(...args) {
  const { stdout, stderr, code } = await unmap('discover', ...args, '--json');
  expect(stdout, stderr).not.toBe('');
  return { ...JSON.parse(stdout), code };
}

function saved(content) {
  const path = join(temporaryFolder(), 'card.json');
  writeFileSync(path, Buffer.isBuffer(content) || typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

beforeAll(async () => {
  [agent, bystander] = await Promise.all([startOtherAgent(), startOtherAgent()]);
  app = await (await TestDeployment.create()).start();
});
beforeEach(async () => {
  rmSync(cacheFolder(), { recursive: true, force: true });
  for (const server of [agent, bystander]) Object.assign(server, { requests: [], intercept: undefined });
  await agent.publish();
});
afterAll(() => Promise.all([app.stop(), agent.stop(), bystander.stop()]));

describe('the registry', () => {
  test('lists this deployment from the start, and nobody can change it over HTTP', async () => {
    expect(await hits({})).toMatchObject([{ name: 'unmap', cardUrl: app.url + CARD_PATH, stale: false }]);
    expect((await app.request('/registry/agents', { body: { cardUrl: agent.url } })).status).toBe(405);
    expect(await app.unmap('registry', 'add', app.url)).toMatch(/always listed/);
    expect((await unmap('registry', 'remove', 'unmap')).code).toBe(1);
  });

  test('refuses a bad card, a forged one, a file and a URL with a token', async () => {
    const refusal = async (target) => (await unmap('registry', 'add', target)).stderr;
    agent.card = { ...agent.card, description: 'Changed after signing' };
    expect(await refusal(agent.url)).toMatch(/was not added: its signature is wrong/);
    agent.card = { ...agent.card, skills: [] };
    expect(await refusal(agent.url)).toMatch(/skills must not be empty/);
    expect(await refusal(saved(weatherCard(agent.url)))).toMatch(/not a file/);
    expect(await refusal(`${agent.url}${CARD_PATH}?access_token=abc`)).toMatch(/credential/);
    expect(await hits({})).toHaveLength(1);
  });

  test('finds an added agent by tags, skill and provider', async () => {
    await app.unmap('registry', 'add', agent.url);
    expect(await app.unmap('registry', 'add', agent.url + CARD_PATH)).toMatch(
      /^Listed Weather agent 2\.0\.0.*verified/,
    );
    const found = async (params) =>
      (await hits(params)).map(({ name, skillId, matchedTags }) => [name, skillId, matchedTags]);
    expect(await found({ tags: 'WEATHER, canada' })).toEqual([
      ['Weather agent', 'forecast', ['weather', 'canada']],
      ['unmap', 'geocode_search', ['canada']],
    ]);
    expect(await found({ tags: '', skill: 'isochrone', provider: '' })).toEqual([['unmap', 'isochrone', []]]);
    expect(await found({ provider: 'example wea' })).toEqual([['Weather agent', 'alerts', []]]);
    expect(await found({ tags: 'weather', provider: 'unmap' })).toEqual([]);
    expect(await found({ tags: "'; --\0" })).toEqual([]);
  });

  test('a refresh that fails keeps the last good card, stale until one succeeds', async () => {
    await app.unmap('registry', 'add', agent.url);
    for (const fail of [(response) => response.sendStatus(500), (response) => response.send('\0{')]) {
      serve(CARD_PATH, fail);
      expect(await unmap('registry', 'refresh')).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('is stale'),
      });
      expect(await hits({ skill: 'forecast' })).toMatchObject([{ stale: true, card: agent.card }]);
    }
    expect(await app.unmap('registry', 'list')).toMatch(/Weather agent.*stale: it is not JSON/);
    agent.intercept = undefined;
    await agent.publish({ version: '2.1.0', description: 'A NUL: \0' });
    expect(await app.unmap('registry', 'refresh', 'weather agent')).toBe(
      'Weather agent has changed: description, version',
    );
    expect(await hits({ skill: 'forecast' })).toMatchObject([{ stale: false, card: { version: '2.1.0' } }]);
    await app.unmap('registry', 'remove', agent.url);
    expect(await hits({ skill: 'forecast' })).toEqual([]);
  });
});

describe('unmap discover', () => {
  beforeAll(async () => {
    await agent.publish();
    await app.unmap('registry', 'add', agent.url);
  });

  test.each([
    ['well-known', () => [new URL(agent.url).host]],
    ['curated-registry', () => ['--registry', app.url]],
    ['direct-configuration', () => ['--card', agent.url + CARD_PATH]],
    ['direct-configuration', () => ['--card', saved(agent.card)]],
  ])('finds and calls an agent built on the official SDK: %s', async (strategy, where) => {
    const found = await trace(
      ...where(),
      '--tags',
      'weather,forecast',
      '--key',
      `${agent.url}=${TOKEN}`,
      '--send',
      'Moncton',
    );
    expect(found).toMatchObject({
      code: 0,
      kind: 'discovery-trace',
      query: { tags: ['weather', 'forecast'] },
      strategy,
      hits: [
        {
          name: 'Weather agent',
          cardUrl: expect.any(String),
          matchedTags: ['weather', 'forecast'],
          skillId: 'forecast',
        },
      ],
      selected: {
        skillId: 'forecast',
        preferredInterface: { url: `${agent.url}/rpc`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' },
        signature: { status: 'verified' },
        next: 'SendMessage',
      },
      answer: { message: { parts: [{ text: 'Snow in Moncton' }] } },
    });
    const keyed = agent.requests.filter(({ headers }) => JSON.stringify(headers).includes(TOKEN));
    expect(keyed).toMatchObject([{ path: '/rpc', headers: { 'x-weather-token': TOKEN, 'a2a-version': '1.0' } }]);
  });

  test('calls this deployment, naming the skill that it chose, and fails when the skill does', async () => {
    const send = (data) =>
      unmap('discover', app.url, '--tags', 'truck', '--key', app.key, '--send', JSON.stringify(data));
    expect(await send({ from: [-85, 54], to: [-85, 54.002] })).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^222 m.*\n\{"distanceMeters":222/),
    });
    expect(await send({ from: [-85, 54] })).toMatchObject({ code: 1, stdout: 'to must be [longitude, latitude]\n' });
  });

  test('selects the skill that the data names, and sends no text to a skill that takes none', async () => {
    const listed = await trace(app.url, '--key', app.key, '--send', '{"skill": "list_layers"}');
    expect(listed).toMatchObject({ code: 0, selected: { skillId: 'list_layers' } });
    expect((await trace(app.url, '--skill', 'route', '--send', 'Hull')).error).toMatch(/takes application\/json/);
  });

  test('speaks HTTP+JSON, reads Tasks, and respects what a skill takes', async () => {
    await agent.publish({ supportedInterfaces: agent.card.supportedInterfaces.toReversed() });
    const send = (message) => unmap('discover', agent.url, '--send', message);
    expect(await send('task TASK_STATE_COMPLETED')).toMatchObject({
      code: 0,
      stdout: 'Snow in task TASK_STATE_COMPLETED\n',
    });
    expect(await send('task TASK_STATE_FAILED')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/is TASK_STATE_FAILED/),
    });
    expect((await send('{"city": "Moncton"}')).stderr).toMatch(/takes text\/plain, not application\/json/);
    expect(calls().map(({ path }) => path)).toEqual(['/rest/message:send', '/rest/message:send']);
  });

  test('falls back on known hosts when registries are down, silent or wrong', async () => {
    bystander.intercept = (request, response) => (request.path === '/page' ? response.send('<html>') : true);
    const registries = [`localhost:${await freePort()}`, `${bystander.url}/silent`, `${bystander.url}/page`];
    const found = await trace(
      ...registries.flatMap((url) => ['--registry', url]),
      '--timeout',
      '2',
      app.url,
      agent.url,
      '--tags',
      'alerts',
    );
    expect(found).toMatchObject({ code: 0, strategy: 'well-known', selected: { name: 'Weather agent' } });
    expect(found.steps.map(({ reason }) => reason)).toEqual([
      expect.stringMatching(/cannot be reached/),
      'it did not answer within 2 s',
      'it is a web page, not JSON',
      expect.stringMatching(/^none of its skills is tagged alerts/),
      undefined,
    ]);
  });

  test("takes whole cards from another kind of registry, but never a path on this machine's disk", async () => {
    serve('/agents', (response) =>
      response.json([{ cardUrl: saved(weatherCard(agent.url, { name: 'On disk' })) }, agent.card]),
    );
    expect(await trace('--registry', `${agent.url}/agents`)).toMatchObject({
      selected: { name: 'Weather agent' },
      steps: [{ hits: 2 }, { outcome: 'failed' }, { outcome: 'selected' }],
    });
  });

  test('--diff shows drift, and the live card decides', async () => {
    expect(await app.unmap('discover', '--registry', app.url, '--tags', 'alerts', '--diff')).toMatch(/has not drifted/);
    const tides = { id: 'tides', name: 'Tides', description: '', tags: ['sea'] };
    await agent.publish({ version: '3.0.0', skills: [tides, agent.card.skills[1]] });
    const found = await trace('--registry', app.url, '--tags', 'alerts', '--diff');
    expect(found).toMatchObject({ code: 1, hits: [{ skillId: 'alerts' }], selected: null });
    expect(found.drift[0].differences).toEqual([
      { field: 'version', registry: '2.0.0', live: '3.0.0' },
      { field: 'skills[alerts]', registry: expect.objectContaining({ id: 'alerts' }) },
      { field: 'skills[tides]', live: tides },
    ]);
  });

  test('caches by Cache-Control, and revalidates with If-None-Match', async () => {
    const from = async (...args) => (await trace(agent.url, ...args)).steps[0].from;
    expect([await from(), await from(), await from('--refresh')]).toEqual(['network', 'cache', 'revalidated']);
    expect(cardRequests().map(({ status }) => status)).toEqual([200, 304]);
    await agent.publish({ skills: [{ id: 'tides', name: 'Tides', description: '', tags: ['sea'] }] });
    expect(await from('--skill', 'tides')).toBe('network');

    for (const [control, second] of [
      [undefined, 'cache'],
      ['max-age=0', 'revalidated'],
      ['no-cache', 'revalidated'],
      ['no-store', 'network'],
    ]) {
      serve(CARD_PATH, (response) => response.set(control ? { 'cache-control': control } : {}).json(agent.card));
      rmSync(cacheFolder(), { recursive: true });
      expect([await from(), await from()], control).toEqual(['network', second]);
    }
    for (const name of readdirSync(cacheFolder())) writeFileSync(join(cacheFolder(), name), '{"format":1,"policy":7');
    expect(await from()).toBe('network');
  });

  test('a key reaches no origin but its own, through a card or a redirect', async () => {
    await agent.publish({ supportedInterfaces: weatherCard(bystander.url).supportedInterfaces });
    bystander.intercept = (_, response) => response.sendStatus(401);
    const { stderr } = await unmap('discover', agent.url, '--key', TOKEN, '--send', 'Moncton');
    expect(stderr).toContain(
      `No key was sent, since yours is for ${agent.url}. To send one, add --key ${bystander.url}=KEY`,
    );

    await agent.publish();
    serve('/rpc', (response) => response.redirect(307, `${bystander.url}/rpc`));
    expect((await unmap('discover', agent.url, '--refresh', '--key', TOKEN, '--send', 'Moncton')).stderr).toMatch(
      /never redirected/,
    );
    expect(calls(bystander)).toHaveLength(1);
    expect(JSON.stringify(bystander.requests)).not.toContain(TOKEN);
    expect((await unmap('discover', agent.url, bystander.url, '--key', TOKEN)).stderr).toMatch(/Say which origin/);
  });

  test('no secret reaches the trace or the cache, even when the agent echoes it', async () => {
    serve('/rpc', (response, request) =>
      response.status(403).json({ error: `${request.get('x-weather-token')} is expired` }),
    );
    const args = ['discover', '--card', `${agent.url}${CARD_PATH}?token=hunter2`, '--send', 'Moncton', '--json'];
    const { stdout, stderr } = await app.launch(args, {
      UNMAP_AGENT_KEYS: `${bystander.url}=other ${agent.url}=${TOKEN}`,
    }).done;
    expect(JSON.parse(stdout).error).toBe('it answered HTTP 403: [redacted] is expired');
    const cached = readdirSync(cacheFolder()).map((name) => readFileSync(join(cacheFolder(), name), 'utf8'));
    expect([stdout, stderr, ...cached].join()).not.toMatch(new RegExp(`${TOKEN}|hunter2`));
  });

  test('checks signatures, and trusts only keys that the agent or the user vouches for', async () => {
    const check = async (card, ...args) => {
      const { selected, steps } = await trace('--card', saved(card), ...args);
      return selected?.signature.status ?? steps[0].reason;
    };
    const plain = weatherCard(agent.url);
    expect(await check(plain)).toBe('unsigned');
    expect(await check(plain, '--require-signature')).toBe('it is not signed');
    expect(await check({ ...agent.card, version: '9' })).toMatch(/signature is wrong/);
    expect(await check(await bystander.sign(plain))).toBe('unverified');
    expect(bystander.requests).toEqual([]);
    expect(await check(agent.card, '--jwks', saved(agent.keySet))).toBe('verified');
    expect(await check(agent.card, '--jwks', saved(bystander.keySet))).toMatch(/signature is wrong/);
    const { securityRequirements: _, ...opened } = await app.get(CARD_PATH);
    expect(await check(opened)).toMatch(/signature is wrong/);
    expect(await check({ ...plain, description: 'Cut \ud83d' })).toMatch(/half of a character/);
  });

  test.each([
    [
      { name: undefined, skills: [{ id: 'a', name: 'A', description: '', tags: 'x' }] },
      /name is required; skills\[0\]\.tags must be a list/,
    ],
    [{ supportedInterfaces: undefined, url: 'https://old.example' }, /A2A 0\.3 card/],
    [
      { supportedInterfaces: [{ url: 'localhost:1', protocolBinding: 'GRPC', protocolVersion: '1.0' }] },
      /it speaks GRPC 1\.0/,
    ],
    [
      { supportedInterfaces: [{ url: '/a2a', protocolBinding: 'JSONRPC', protocolVersion: '1.0' }] },
      /supportedInterfaces\[0\]\.url must be an http/,
    ],
    [{ capabilities: { extensions: [{ uri: 'urn:pay', required: true }] } }, /requires the extension urn:pay/],
    [{ description: 'x'.repeat(1_100_000) }, /larger than 1 MiB/],
    [{ deep: JSON.parse('['.repeat(100) + ']'.repeat(100)) }, /nested more than 64/],
  ])('says why a card will not do (%#)', async (changes, reason) => {
    agent.card = weatherCard(agent.url, changes);
    expect(await unmap('discover', agent.url)).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(reason),
    });
  });

  test('reads a card as editors save it, and lets none of its text command the terminal', async () => {
    const text = JSON.stringify(
      weatherCard(agent.url, { name: 'Météo\x1b[2J\x9b\nSignature  verified' }),
      null,
      2,
    ).replaceAll('\n', '\r\n');
    for (const encoding of ['utf8', 'utf16le']) {
      const path = saved(Buffer.from(`\ufeff${text}`, encoding));
      expect(await app.unmap('discover', path)).toContain('Agent      Météo [2J  Signature  verified 2.0.0\n');
      expect(await app.unmap('discover', path, '--json')).toContain('Météo\\u001b[2J\\u009b\\n');
    }
    expect((await unmap('discover', saved(Buffer.from(text, 'latin1')))).stderr).toMatch(/save it as UTF-8/);
    expect((await unmap('discover', 'missing.json')).stderr).toMatch(/missing\.json: there is no such file/);
  });
});
