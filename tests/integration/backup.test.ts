import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { getTableName, is } from 'drizzle-orm';
import { PgTable } from 'drizzle-orm/pg-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { KEPT_TABLES } from '@/lib/db/backup/format';
import { DATASET_TABLES } from '@/lib/db/schema/data';
import { addEntry } from '@/lib/discovery/registry/entries';
import { PASSWORD, Visitor } from '../support/dashboard';
import { DATABASES, TestDeployment } from '../support/deployment';
import { fileOf } from '../support/files';
import { SEARCH } from '../support/load';
import { temporaryFolder } from '../support/machine';
import { CARD_PATH, weatherCard } from '../support/other-agent';

const path = join(temporaryFolder(), 'unmap.backup');
let source;
let target;
let person;
let revoked;
let signatures;
let saved;

const rowsOf = (app) =>
  app.withStore(async ({ db }) => {
    const rows = {};
    for (const table of KEPT_TABLES)
      rows[getTableName(table)] = (await db.select().from(table)).map((row) => JSON.stringify(row)).sort();
    return rows;
  });

/** The backup, changed, with a checksum that matches. */
function rewritten(change) {
  const lines = change(readFileSync(path, 'utf8')).trim().split('\n').slice(0, -1);
  const sha256 = createHash('sha256').update(lines.join('')).digest('hex');
  return [...lines, JSON.stringify({ sha256 })].join('\n');
}

beforeAll(async () => {
  source = await TestDeployment.create();
  target = await TestDeployment.create(DATABASES.at(-1));
  await source.start();
  person = await Visitor.signedUp(source);
  revoked = await source.unmap('key', 'create', '--name', 'l’"ancienne" \\ ᐃᖃᓗᐃᑦ', '--scopes', 'geocode');
  await source.unmap('key', 'revoke', revoked);
  await source.unmap('account', 'invite', 'new@example.org');
  ({ signatures } = await source.get(CARD_PATH));
  await source.withStore(async ({ db }) => {
    await addEntry(db, 'https://weather.example/card', weatherCard('https://weather.example'));
    // More than one batch of rows, and more calls than 32 bits hold.
    await db.$client`
      insert into usage select id, date '2015-01-01' + n, 'route', 3e9 from api_keys, generate_series(1, 2500) n
      where revoked_at is not null`;
  });
  expect(await source.unmap('backup', path)).toMatch(
    /^Saved 1 person, \d keys, 1 invitation, 1 listed agent, 7,500,000,000,00\d counted calls/,
  );
  await source.stop();
  saved = await rowsOf(source);
});
afterAll(() => Promise.all([source.stop(), target.stop()]));

test('every table is either backed up, imported or short-lived', () => {
  const files = Object.values(import.meta.glob('../../lib/db/schema/*.ts', { eager: true }));
  const others = files
    .flatMap(Object.values)
    .filter((table) => is(table, PgTable) && ![...KEPT_TABLES, ...DATASET_TABLES].includes(table));
  expect(others.map(getTableName).sort()).toEqual([
    'attempts',
    'datasets',
    'deployment',
    'meters',
    'sessions',
    'verifications',
  ]);
});

test('a backup is private, holds no key, and never replaces a file', async () => {
  const before = readFileSync(path, 'utf8');
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(before).not.toContain(source.key);
  expect((await source.launch(['backup', path]).done).stderr).toMatch(/already exists/);
  expect(readFileSync(path, 'utf8')).toBe(before);
});

test('a folder that has no database is not backed up as an empty one', async () => {
  const UNMAP_DATA_DIR = temporaryFolder();
  expect(await source.launch(['backup', join(UNMAP_DATA_DIR, 'backup')], { UNMAP_DATA_DIR }).done).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/There is no database in/),
  });
  expect(readdirSync(UNMAP_DATA_DIR)).toEqual([]);
});

test('a restore moves every row, and the keys, passwords and signatures work as they did', async () => {
  await target.unmap('restore', path);
  expect(Object.values(saved).map((rows) => rows.length)).not.toContain(0);
  expect(await rowsOf(target)).toEqual(saved);

  Object.assign(target, { key: source.key, url: source.url }).env.PORT = source.env.PORT;
  await target.start();
  expect(target.server.stdout).not.toContain('um_test_');
  expect((await target.request(SEARCH)).status).toBe(200);
  expect((await target.request(SEARCH, { key: revoked })).status).toBe(401);
  expect((await target.get(CARD_PATH)).signatures).toEqual(signatures);
  await new Visitor(target).ok('/sign-in', { email: person.email, password: PASSWORD });
  // This adds to the audit trail, whose ids must carry on.
  await target.unmap('key', 'create', '--account', person.email);
  await target.stop();
});

test('a database that has keys is replaced only when that is asked for', async () => {
  await source.unmap('key', 'create');
  expect(await source.launch(['restore', path]).done).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/already has 1 person.*--replace/),
  });
  const edited = fileOf('backup', `\ufeff${readFileSync(path, 'utf8').replaceAll('\n', '\r\n')}\r\n`);
  await source.unmap('restore', edited, '--replace');
  expect(await rowsOf(source)).toEqual(saved);
});

test('a backup from before a column was added gives it its default', async () => {
  await target.unmap(
    'restore',
    fileOf(
      'backup',
      rewritten((text) => text.replace(/"ending":"\w*",/g, '')),
    ),
    '--replace',
  );
  expect(new Set((await rowsOf(target)).api_keys.map((row) => JSON.parse(row).ending))).toEqual(new Set(['']));
});

test.each([
  ['cut off in a line', (text) => text.slice(0, -200), /cut off or damaged/],
  ['cut off between lines', (text) => text.replace(/\{"sha256.*/, ''), /is cut off\./],
  ['changed', (text) => text.replace('"plan":"dev"', '"plan":"pro"'), /does not match its checksum/],
  ['of a newer format', () => '{"unmap":"backup","format":2}\n', /newer release.*format is 2/],
  ['of a newer schema', () => rewritten((text) => text.replaceAll('"ending"', '"colour"')), /a newer one made it/],
  ['of another kind', () => 'address,city\n', /not a file from `unmap backup`/],
  ['empty', () => '', /not a file from `unmap backup`/],
])('a file that is %s is refused, and changes nothing', async (_, change, cause) => {
  const before = await rowsOf(target);
  const file = fileOf('backup', change(readFileSync(path, 'utf8')));
  expect(await target.launch(['restore', file, '--replace']).done).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(cause),
  });
  expect(await rowsOf(target)).toEqual(before);
});

test('a file or a folder that is missing is named in plain words', async () => {
  const folder = temporaryFolder();
  const missing = join(folder, 'missing');
  for (const [args, message] of [
    [['restore', missing], `There is no file ${missing}.`],
    [['restore', folder], `${folder} is a folder. Name a file.`],
    [['backup', join(missing, 'backup')], `There is no folder ${missing}. Make it first.`],
  ])
    expect(await source.launch(args).done).toMatchObject({ code: 1, stderr: `unmap: ${message}\n` });
});
