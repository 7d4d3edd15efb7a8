import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { downloadRegion, regionSlug } from '@/lib/ingest/download';
import { TestDeployment } from '../support/deployment';
import { temporaryFolder } from '../support/machine';
import { oneStreet, saved } from '../support/towns';

const SLUG = 'prince-edward-island';
const PATH = `/north-america/canada/${SLUG}-latest.osm.pbf`;
const extract = readFileSync(saved(oneStreet([-63.13, 46.24], 'Great George Street', 3_000), 'pe'));

let mirror;
let behaviour;
let ranges;
let details;
const progress = { step() {}, note() {}, detail: (text) => details.push(text) };
const download = (folder = temporaryFolder()) =>
  downloadRegion(SLUG, mirror, folder, progress).then((path) => readFileSync(path));

const server = createServer((request, response) => {
  if (request.url === `${PATH}.md5`)
    return response.end(`${behaviour.md5 ?? createHash('md5').update(extract).digest('hex')}  pe.osm.pbf\n`);
  if (request.url !== PATH) return response.writeHead(404).end();
  ranges.push(request.headers.range);
  if (behaviour.failsAfter < ranges.length) return response.writeHead(503).end();
  const from = behaviour.ignoresRanges ? 0 : Number(/\d+/.exec(request.headers.range ?? '0'));
  const rest = extract.subarray(from);
  response.writeHead(from > 0 ? 206 : 200, { 'content-length': behaviour.claimedSize ?? rest.length });
  if (behaviour.dropsAfter < rest.length)
    return response.write(rest.subarray(0, behaviour.dropsAfter), () => setTimeout(() => response.destroy(), 100));
  return response.end(rest);
});

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  mirror = `http://127.0.0.1:${server.address().port}`;
});
beforeEach(() => {
  [behaviour, ranges, details] = [{}, [], []];
});
afterAll(() => server.close());

function withPartial(bytes) {
  const folder = temporaryFolder();
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${SLUG}-latest.osm.pbf.part`), bytes);
  return folder;
}

test('regions are known by code and by name, in either language', () => {
  expect(['pe', 'PEI', 'Île-du-Prince-Édouard', SLUG].map(regionSlug)).toEqual(Array(4).fill(SLUG));
  expect(['Canada', 'alberta', 'québec', 'texas'].map(regionSlug)).toEqual(['canada', 'alberta', 'quebec', undefined]);
});

test('a download shows progress, and is not repeated while the file is current', async () => {
  const folder = temporaryFolder();
  expect(await download(folder)).toEqual(extract);
  expect(details.at(-1)).toMatch(/^100%/);
  await download(folder);
  expect(ranges).toEqual([undefined]);
});

test('a dropped connection resumes where it stopped', async () => {
  behaviour.dropsAfter = Math.ceil(extract.length / 2);
  expect(await download()).toEqual(extract);
  expect(ranges).toEqual([undefined, `bytes=${behaviour.dropsAfter}-`]);
});

test('a server that stays down is named, and the next run resumes', async () => {
  const folder = temporaryFolder();
  behaviour = { dropsAfter: 1_000, failsAfter: 1 };
  await expect(download(folder)).rejects.toThrow(/HTTP 503.*again to resume/);
  behaviour = {};
  expect(await download(folder)).toEqual(extract);
  expect(ranges.at(-1)).toBe('bytes=1000-');
});

test('a server that ignores ranges, and the start of an older extract, both end in the right file', async () => {
  expect(await download(withPartial('an older extract'))).toEqual(extract);
  behaviour.ignoresRanges = true;
  expect(await download(withPartial(extract.subarray(0, 500)))).toEqual(extract);
});

test('a wrong checksum is refused', async () => {
  behaviour.md5 = '0'.repeat(32);
  await expect(download()).rejects.toThrow(/does not match its published checksum/);
});

test('start --region imports a region once, and only that reaches the network', async () => {
  const app = await TestDeployment.create('embedded', { UNMAP_OSM_MIRROR: mirror });
  try {
    await app.start(['start', '--region', 'pe']);
    expect((await app.search('10 Great George St'))[0].name).toBe('10 Great George Street, Charlottetown');
    expect(await app.launch(['import', 'alberta']).done).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/alberta-latest.*HTTP 404/),
    });
    await app.stop();
    await app.start(['start', '--region', 'pe']);
    expect(app.server.stdout).not.toMatch(/Replaced/);
    expect(ranges).toHaveLength(1);
  } finally {
    await app.stop();
  }
});

test('a region too large for the embedded database is refused before it is fetched', async () => {
  behaviour.claimedSize = 5e9;
  const app = await TestDeployment.create('embedded', { UNMAP_OSM_MIRROR: mirror });
  const { code, stderr } = await app.launch(['import', 'pe']).done;
  expect([code, stderr]).toEqual([1, expect.stringMatching(/1.5 GB.*Set DATABASE_URL/)]);
  expect([ranges.length, readdirSync(join(app.env.UNMAP_DATA_DIR, 'downloads'))]).toEqual([1, []]);
});
