import { hash } from 'node:crypto';
import { canonicalizeAgentCard } from '@a2a-js/sdk';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cardSource, readKeys } from '@/lib/cli/agent-addresses';
import { agentCard, CARD_VERSION } from '@/lib/discovery/agent-card';
import { sdkForm, specificationForm } from '@/lib/discovery/canonical-card';
import { readCard } from '@/lib/discovery/card-schema';
import { driftBetween } from '@/lib/discovery/client/drift';
import { redactedJson } from '@/lib/discovery/client/secrets';
import { exampleStreet } from '@/lib/discovery/example-street';
import { OperatorError } from '@/lib/errors';
import { clientAddress } from '@/lib/gateway/forwarded';
import { foreignRequestResponse, pageOrigin, sideOf } from '@/lib/gateway/hosts';
import * as field from '@/lib/operations/fields';
import { inputSchemaOf } from '@/lib/operations/json-schema';
import { SKILLS } from '@/lib/operations/table';
import { escapePath } from '@/lib/well-known';
import { weatherCard } from '../support/other-agent';

const SEED = { seed: 6, numRuns: 200 };
const ORIGINS = { siteUrl: 'https://example.ca', apiUrl: 'https://api.example.ca:8443' };

// Add a line when the card's version moves. Never change one: agents hold cards of these versions.
const CARD_FINGERPRINTS = [['1.1.0', '26b81000699e27fe']];

describe('our card', () => {
  const card = agentCard(ORIGINS, exampleStreet([]));

  test('is a valid 1.0 card', () => {
    expect(readCard(card)).toEqual(card);
  });

  test('has a new version whenever its skills or its ways to authenticate change', () => {
    const { skills, securitySchemes, securityRequirements } = card;
    const promised = JSON.stringify([skills, SKILLS.map(inputSchemaOf), securitySchemes, securityRequirements]);
    const advice = 'raise CARD_VERSION, and add it to CARD_FINGERPRINTS';
    expect([CARD_VERSION, hash('sha256', promised).slice(0, 16)], advice).toEqual(CARD_FINGERPRINTS.at(-1));
    expect(new Map(CARD_FINGERPRINTS).size, advice).toBe(CARD_FINGERPRINTS.length);
  });
});

const words = fc.oneof(fc.constant(''), fc.string({ unit: 'grapheme', maxLength: 6 }));
const name = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 6 });
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const requirements = fc.array(some({ schemes: some({ token: some({ list: fc.array(name, { maxLength: 2 }) }) }) }), {
  maxLength: 2,
});
const cards = some({
  description: words,
  iconUrl: words,
  unknownField: words,
  securityRequirements: requirements,
  capabilities: some({
    streaming: fc.boolean(),
    pushNotifications: fc.boolean(),
    extensions: fc.array(
      some({ uri: words, required: fc.boolean(), params: some({ on: fc.boolean(), note: words }) }),
      { maxLength: 2 },
    ),
  }),
  skills: fc.array(
    fc.record(
      {
        id: name,
        name,
        description: words,
        tags: fc.array(name, { minLength: 1, maxLength: 2 }),
        examples: fc.array(words, { maxLength: 2 }),
        securityRequirements: requirements,
      },
      { noNullPrototype: true },
    ),
    { minLength: 1, maxLength: 3 },
  ),
}).map((changes) => weatherCard('https://weather.example', changes));

describe('other cards', () => {
  test("the specification's example has its canonical form", () => {
    const card = {
      name: 'Example Agent',
      description: '',
      capabilities: { streaming: false, pushNotifications: false, extensions: [] },
      skills: [],
      signatures: [{}],
    };
    expect(specificationForm(card)).toBe(
      '{"capabilities":{"pushNotifications":false,"streaming":false},"description":"","name":"Example Agent","skills":[]}',
    );
  });

  test("our account of the SDK's canonical form agrees with the SDK", () => {
    fc.assert(
      fc.property(cards, (card) => void expect(sdkForm(readCard(card))).toBe(canonicalizeAgentCard(card))),
      SEED,
    );
  });

  test('a card with any field replaced is read, or refused in words', () => {
    const fields = fc.constantFrom(...Object.keys(weatherCard('')), 'signatures');
    const outcome = (card) => {
      try {
        return readCard(card).skills.length > 0;
      } catch (error) {
        return error instanceof OperatorError;
      }
    };
    fc.assert(
      fc.property(
        cards,
        fields,
        fc.jsonValue(),
        (card, key, value) => void expect(outcome({ ...card, [key]: value })).toBe(true),
      ),
      SEED,
    );
  });

  test('drift is empty for a copy, and names the field that changed', () => {
    fc.assert(
      fc.property(cards, (card) => {
        expect(driftBetween(card, structuredClone(card))).toEqual([]);
        expect(driftBetween(card, { ...card, version: 'next' })).toEqual([
          { field: 'version', registry: '2.0.0', live: 'next' },
        ]);
      }),
      SEED,
    );
  });
});

describe('what people type', () => {
  test.each([
    ['agent.example.ca', 'well-known', 'https://agent.example.ca/.well-known/agent-card.json'],
    ['localhost:3000/', 'well-known', 'http://localhost:3000/.well-known/agent-card.json'],
    ['[::1]:3000', 'well-known', 'http://[::1]:3000/.well-known/agent-card.json'],
    ['HTTP://Agent.Example.ca', 'well-known', 'http://agent.example.ca/.well-known/agent-card.json'],
    ['example.ca/team/card.json', 'direct-configuration', 'https://example.ca/team/card.json'],
    ['cards/weather.json', 'direct-configuration', 'cards/weather.json'],
    ['C:\\cards\\weather', 'direct-configuration', 'C:\\cards\\weather'],
  ])('%s', (typed, strategy, location) => {
    expect(cardSource(typed)).toEqual({ strategy, location });
  });

  test.each(['ftp://example.ca', 'https://me:hunter2@example.ca', 'two words', ''])(
    '%j is refused, and no password is repeated',
    (typed) => {
      expect(() => cardSource(typed)).toThrow(OperatorError);
      expect(() => cardSource(typed)).not.toThrow(/hunter2/);
    },
  );

  test.each([
    ['abc', 'https://named.example', 'abc'],
    ['a.b.c==', 'https://named.example', 'a.b.c=='],
    ['a.b.c=', 'https://named.example', 'a.b.c='],
    ['other.example=abc==', 'https://other.example', 'abc=='],
    ['https://weather=abc', 'https://weather', 'abc'],
    ['http://other.example:8080/a2a=abc', 'http://other.example:8080', 'abc'],
  ])('the key %s is for %s', (typed, origin, key) => {
    expect([...readKeys([typed], [cardSource('named.example')])]).toEqual([[origin, key]]);
  });

  test('no key survives redaction, and what is left is JSON', () => {
    const keys = fc.stringMatching(/^[!-~]{12,30}$/);
    fc.assert(
      fc.property(keys, (key) => {
        const echoed = { [key]: [`bad ${key}.`, `/x?k=${encodeURIComponent(key)}`] };
        expect(JSON.parse(redactedJson(echoed, [key]))).toEqual({
          '[redacted]': ['bad [redacted].', '/x?k=[redacted]'],
        });
      }),
      SEED,
    );
  });
});

describe('arguments as models send them', () => {
  test('every spelling of a point, a list of points and a box gives the same numbers', () => {
    const degrees = (min, max) => fc.double({ min, max, noNaN: true });
    fc.assert(
      fc.property(degrees(-141, -53), degrees(42, 83), (lng, lat) => {
        const objects = [
          { lng, lat },
          { lat: `${lat}`, lon: `${lng}` },
          { longitude: lng, latitude: lat },
          { type: 'Point', coordinates: [lng, lat] },
        ];
        for (const given of [[lng, lat], [`${lng}`, `${lat}`], `${lng}, ${lat}`, ...objects]) {
          for (const point of [given, ...(typeof given === 'string' ? [] : [JSON.stringify(given)])]) {
            expect(field.point.parse(point)).toEqual([lng, lat]);
            expect(field.points(0, 2).parse(point)).toEqual([[lng, lat]]);
          }
          expect(field.points(0, 2).parse(JSON.stringify([given, given]))).toEqual([
            [lng, lat],
            [lng, lat],
          ]);
        }
        for (const box of [
          `${lng},${lat},-52,84`,
          { west: lng, south: lat, east: -52, north: 84 },
          JSON.stringify({ minLng: lng, minLat: lat, maxLng: -52, maxLat: 84 }),
        ]) {
          expect(field.box.parse(box)).toEqual([lng, lat, -52, 84]);
        }
      }),
      SEED,
    );
  });

  test.each([[{ x: -85, y: 54 }], ['{"lng": -85'], [[-85]], ['-85,54,1,2'], [[true, 54]], [['', 54]]])(
    '%j is not a point',
    (given) => {
      expect(field.point.safeParse(given).success).toBe(false);
    },
  );
});

describe('hosts', () => {
  const PROXIED = { ...ORIGINS, isLoopback: false, trustedProxies: 1 };
  const asking = (headers) => new Request('http://localhost/mcp', { headers });

  test.each([
    [{ host: 'example.ca' }, 'site'],
    [{ host: 'EXAMPLE.ca:443' }, 'site'],
    [{ host: 'api.example.ca' }, 'api'],
    [{ host: '127.0.0.1:3000', 'x-forwarded-host': 'api.example.ca:8443, inner' }, 'api'],
    [{ host: '127.0.0.1:3000' }, undefined],
  ])('%j asks the %s', (headers, side) => {
    expect(sideOf(PROXIED, asking(headers))).toBe(side);
  });

  test.each([
    [{ host: 'api.example.ca:8443', origin: 'https://example.ca' }, undefined],
    [{ host: 'unmap:3000' }, undefined],
    [{ host: '127.0.0.1:3000' }, undefined],
    [{ host: 'pool.example.net', 'x-forwarded-host': 'api.example.ca' }, undefined],
    [{ host: 'rebound.example' }, 403],
    [{ host: 'api.example.ca', origin: 'https://rebound.example' }, 403],
    [{ host: 'api.example.ca', origin: 'null' }, 403],
  ])('MCP on a public deployment meets %j with %s', (headers, status) => {
    expect(foreignRequestResponse(PROXIED, asking(headers))?.status).toBe(status);
  });

  test('X-Forwarded-Host counts for nothing unless the operator trusts a proxy', () => {
    const direct = { ...PROXIED, trustedProxies: 0 };
    const request = asking({ host: 'rebound.example', 'x-forwarded-host': 'example.ca' });
    const outcomes = (settings) => [
      sideOf(settings, request),
      pageOrigin(settings, request.headers),
      foreignRequestResponse(settings, request)?.status,
    ];
    expect(outcomes(direct)).toEqual([undefined, undefined, 403]);
    expect(outcomes(PROXIED)).toEqual(['site', 'https://example.ca', undefined]);
  });

  test.each([
    [0, '192.0.2.1', '10.0.0.9'],
    [1, 'made up, 192.0.2.1', '192.0.2.1'],
    [2, 'made up, 192.0.2.1, 10.0.0.8', '192.0.2.1'],
    [2, '192.0.2.1', '192.0.2.1'],
    [1, '', '10.0.0.9'],
  ])('behind %i proxies, X-Forwarded-For: %j is the client %s', (trustedProxies, header, client) => {
    const request = Object.assign(asking({ 'x-forwarded-for': header }), { ip: '10.0.0.9' });
    expect(clientAddress({ trustedProxies }, request)).toBe(client);
  });

  test('no path can break out of a quoted header value', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (path) => void expect(escapePath(path)).toMatch(/^[!#-;=?-[\]-~]*$/)),
      SEED,
    );
  });
});

test('a key with an = inside it stays whole, and a Basic key is blotted in the form that it is sent', () => {
  expect([...readKeys(['secret=tail'], [cardSource('agent.example.ca')])]).toEqual([
    ['https://agent.example.ca', 'secret=tail'],
  ]);
  expect(redactedJson(`Basic ${btoa('user:word')}`, ['user:word'])).toBe('"Basic [redacted]"');
});
