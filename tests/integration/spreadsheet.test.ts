import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import Papa from 'papaparse';
import { afterAll, beforeAll, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { launch, TestDeployment } from '../support/deployment';
import { fileOf } from '../support/files';
import { ROOT, temporaryFolder } from '../support/machine';

const ROWS = [
  ['Nom', 'Adresse', 'Ville', 'Solde'],
  ['Café « Chez nous »', "150, avenue de l'Église", 'Saint-Exemple', '-12.5'],
  ['=HYPERLINK("x")', '5-123 Main St', 'Sampleton', '007'],
  ['Deux\nlignes', '9999 Main St', 'Sampleton', '@home'],
  ['Sans adresse', '', '', ''],
  ['Perdu', 'xyzzy', '', ''],
];
const csv = (rows, delimiter = ',', newline = '\n') => Papa.unparse(rows, { delimiter, newline });
const parsed = (text) => Papa.parse(text.trim(), { header: true }).data;

async function workbook(sheets) {
  const path = join(temporaryFolder(), 'clients.xlsx');
  await writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toFile(path);
  return path;
}

let app;
let clean;
const geocode = (...args) => app.launch(['geocode', ...args]).done;

beforeAll(async () => {
  app = await TestDeployment.create();
  // The command needs no server; with one running, each test need not wait for the database.
  clean = await geocode(fileOf('clients.csv', csv(ROWS)));
  await app.start();
});
afterAll(() => app.stop());

test('every row and column is kept in order, with the point and the quality of the match added', () => {
  const rows = parsed(clean.stdout);
  expect(Object.keys(rows[0]).slice(0, 7)).toEqual([...ROWS[0], 'longitude', 'latitude', 'matched_address']);
  expect(rows).toMatchObject([
    {
      Nom: 'Café « Chez nous »',
      Solde: '-12.5',
      matched_address: "150 avenue de l'Église, Sampleton, ON",
      match_type: 'exact',
      needs_review: '',
    },
    { Solde: '007', longitude: '-85.0037638', matched_address: '5-123 Main Street, Sampleton, ON P0Z 1A1' },
    { Nom: 'Deux\nlignes', precision: 'street', needs_review: 'approximate' },
    { longitude: '', needs_review: 'no address' },
    { longitude: '', needs_review: 'not found' },
  ]);
  expect(clean.stderr).toMatch(/2 of 5 rows matched well.*\n {2}1 placed only .*: row 4\n/);
});

test('cells that a spreadsheet would run stay text', () => {
  const rows = parsed(clean.stdout);
  expect([rows[1].Nom, rows[2].Solde]).toEqual([`'=HYPERLINK("x")`, "'@home"]);
});

const blank = ['', '', '', ''];
test.each([
  ['semicolons in Windows-1252', () => fileOf('a.csv', Buffer.from(csv(ROWS, ';', '\r\n'), 'latin1'))],
  ['tabs in UTF-16', () => fileOf('a.txt', Buffer.from(`\ufeff${csv(ROWS, '\t', '\r\n')}`, 'utf16le'))],
  ['a byte order mark and a separator hint', () => fileOf('a.csv', `\ufeffsep=;\r\n${csv(ROWS, ';')}`)],
  [
    'a title and empty rows',
    () =>
      fileOf(
        'a.csv',
        csv([['Adresse des clients', '', '', ''], blank, ...ROWS.slice(0, 2), blank, [], ...ROWS.slice(2), blank]),
      ),
  ],
  ['a workbook', () => workbook({ Notes: [['Lisez-moi']], Clients: [['Liste'], ...ROWS] })],
])('a file with %s gives the same result as a clean one', async (_, make) => {
  expect(await geocode(await make())).toMatchObject({ code: 0, stdout: clean.stdout });
});

test('an address may come in parts, and areas are added by layer', async () => {
  const file = fileOf(
    'a.csv',
    csv([
      ['No civique', 'Type de rue', 'Particule', 'Nom de rue', 'App', 'latitude'],
      ['200', 'rue', "d'", 'Iberville', '3', 'old'],
    ]),
  );
  expect(parsed((await geocode(file, '--layers', 'municipalities,provinces,parks')).stdout)).toMatchObject([
    {
      matched_address: "3-200 rue d'Iberville, Sampleton, ON",
      latitude: 'old',
      unmap_latitude: '54.0008993',
      municipalities: 'Sampleton',
      provinces: 'Ontario',
      parks: '',
    },
  ]);
});

test.each([
  ['Billing Street,Billing City', '123 Main St,Sampleton'],
  ['N° civique,Rue,Ville', '123,Main St,Sampleton'],
  ['House #,Street,Community', '123,Main St,Sampleton'],
  ['Street #,Street Name,City', '123,Main St,Sampleton'],
])('the header %s gives the civic address', async (header, row) => {
  expect(parsed((await geocode(fileOf('a.csv', `${header}\n${row}`))).stdout)[0].matched_address).toMatch(
    /^123 Main Street/,
  );
});

test.each([
  'Printed,2030-01-01\nClient,Address\nA,123 Main St',
  'Clients,2030\nRue,Ville\n123 Main St,Sampleton',
  'Clients,2030,\nClient,Shipping address,Zone\nA,123 Main St,Ville',
  'Clients\nAddress\n123 Main St',
])('the notes above the header of %j are dropped', async (text) => {
  expect(parsed((await geocode(fileOf('a.csv', text))).stdout)).toMatchObject([{ precision: 'point' }]);
});

test("a workbook's times stay times, to the second, and its percentages and leading zeros are kept", async () => {
  const cells = [
    [9.5 / 24, 'hh:mm'],
    [0.333333333333333, 'hh:mm'],
    [0, 'hh:mm'],
    [34_215 / 86_400, 'hh:mm:ss'],
    [47_484, 'yyyy-mm-dd'],
    [47_484.3333333333, 'yyyy-mm-dd hh:mm'],
    [-0.15, '0%'],
    [42, '00000'],
  ];
  const rows = cells.map(([value, format]) => ['Iqaluit', { type: Number, value, format }]);
  const { stdout } = await geocode(await workbook({ Visits: [['City', 'When'], ...rows] }));
  expect(parsed(stdout).map(({ When }) => When)).toEqual([
    '09:30',
    '08:00',
    '00:00',
    '09:30:15',
    '2030-01-01',
    '2030-01-01T08:00:00',
    '-15%',
    '00042',
  ]);
});

test('a file with no street column says so', async () => {
  expect((await geocode(fileOf('a.csv', 'Where,City\n123 Main St,Sampleton'))).stderr).toMatch(
    /No column holds a street address/,
  );
});

test('one column of whole addresses needs no quotation marks', async () => {
  expect(
    parsed((await geocode(fileOf('a.csv', 'Address\n123 Main St, Sampleton\nIqaluit, NU\n'))).stdout),
  ).toMatchObject([{ Address: '123 Main St, Sampleton', match_type: 'exact' }, { matched_address: 'Iqaluit, NU' }]);
});

test('what is ambiguous is named, and an option settles it', async () => {
  const file = fileOf('a.csv', 'Email address,Billing address,Shipping address\na@example.ca,Hull,123 Main St\n');
  expect(await geocode(file)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/Any of "Billing address", "Shipping address" could be meant. Choose with --address/),
  });
  expect(parsed((await geocode(file, '--address', 'shipping address')).stdout)[0].precision).toBe('point');
  const sheets = await workbook({ East: ROWS, West: ROWS });
  expect((await geocode(sheets)).stderr).toMatch(/East, West. Choose one with --sheet/);
  expect((await geocode(sheets, '--sheet', 'west')).stdout).toBe(clean.stdout);
});

test.each([
  ['Name,Phone\nA,1', [], /no header that names an address/],
  ['Client,Livraison,Zone\nA,1 A St,Rural\nB,2 B St,Ville\nC,3 C St,Rural', [], /no header that names an .*--address/],
  ['Client,Livraison,Zone\nA,Chemin Vert,Rue\nB,2 B St,Rural', [], /no header that names an address/],
  [',Livraison,Zone\n0,1 A St,Ville\n1,2 B St,Rural', [], /no header that names an address/],
  ['Livraison\n1 A St\n2 rue Verte\n3 C St', [], /no header that names an address/],
  ['Address,City\n1 A St,Hull', ['--city', 'Town'], /No column is headed "Town"/],
  ['Address,City\n1 A St,Hull', ['--layers', 'volcanoes'], /unknown layer/],
  ['Name,Address\nA,1 A St\nB,2 B St\nC,3 C St, Hull', [], /row 4: it has more cells/],
])('the file %j is refused before anything is written', async (text, args, cause) => {
  expect(await geocode(fileOf('a.csv', text), ...args)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(cause),
  });
});

test('--output writes a file for Excel, even over the input, which stays private', async () => {
  const file = fileOf('a.csv', csv(ROWS));
  chmodSync(file, 0o600);
  await geocode(file, '--output', file);
  expect(readFileSync(file, 'utf8')).toBe(`\ufeff${clean.stdout}`);
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('--output must be a file, in a folder that exists', async () => {
  const file = fileOf('a.csv', csv(ROWS));
  const [folder, missing, pipe] = ['.', 'missing', 'pipe'].map((name) => join(dirname(file), name));
  execFileSync('mkfifo', [pipe]);
  for (const [output, message] of [
    [join(missing, 'b.csv'), `There is no folder ${missing}. Make it first.`],
    [folder, `${folder} is a folder. Name a file.`],
    [pipe, `${pipe} is a pipe or a device. Name a file.`],
  ])
    expect(await geocode(file, '--output', output)).toMatchObject({ code: 1, stderr: `unmap: ${message}\n` });
});

test('under npm run, files are named from where the command is typed, and the data folder from the clone', async () => {
  // Deeper than the clone, or a path that climbs out of either would lead to the same place.
  const cwd = join(temporaryFolder(), ROOT);
  fileOf('a.csv', csv(ROWS), cwd);
  const env = { UNMAP_DATA_DIR: relative(ROOT, app.env.UNMAP_DATA_DIR) };
  const unmap = (...args) => launch('npm', ['--prefix', ROOT, 'run', '-s', 'unmap', '--', ...args], { cwd, env }).done;
  expect(await unmap('geocode', 'a.csv')).toMatchObject({ code: 0, stdout: clean.stdout });
  expect((await unmap('key', 'list')).stdout).toContain(app.key.slice(-4));
});
