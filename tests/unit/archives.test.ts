import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { filesAt } from '@/lib/ingest/tables/files';
import { openTable } from '@/lib/ingest/tables/table';
import { openWorkbook } from '@/lib/ingest/tables/workbook';
import { Problem } from '@/lib/problems';
import { fileOf, zipOf } from '../support/files';
import { damaged, seeded } from '../support/hostile';

/** Changes the size that a zip file's directory gives for its first entry. */
function claiming(size, path) {
  const bytes = readFileSync(path);
  bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24);
  return fileOf('a.zip', bytes);
}

async function unpackedSize(path) {
  let size = 0;
  for (const file of await filesAt(path)) for await (const chunk of file.read()) size += chunk.length;
  return size;
}

test('an archive is refused once it would unpack to 200 times its size, unless it stays small', async () => {
  const megabyte = gzipSync(Buffer.alloc(1e6, 'a'));
  const gzipOf = (megabytes) => fileOf('a.csv.gz', Buffer.concat(Array(megabytes).fill(megabyte)));
  expect(await unpackedSize(gzipOf(20))).toBe(20e6);
  await expect(unpackedSize(gzipOf(102))).rejects.toThrow('a.csv.gz unpacks to more than 200 times its size');
  const zip = zipOf('a.zip', { 'a.csv': 'a'.repeat(1e6) });
  await expect(filesAt(claiming(4e9, zip))).rejects.toThrow('a.zip unpacks to more than 200 times its size');
  await expect(unpackedSize(claiming(100, zip))).rejects.toThrow(/too many bytes/);
});

const CODES = ['00000', '000\\-0000', '#,##0.00 "days"', '[h]:mm', '[$-fr-CA]d mmmm yyyy;@', '[Red]0.0 %', 'General'];
const STYLES = `<styleSheet>
  <numFmts>${CODES.map((code, at) => `<numFmt numFmtId="${170 + at}" formatCode='${code}'/>`).join('')}</numFmts>
  <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
  <cellXfs><xf/>${[9, 14, ...CODES.map((_, at) => 170 + at)].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs>
</styleSheet>`;

const partsOf = (rows, properties = '') => ({
  'xl/workbook.xml': `<workbook>${properties}<sheets><sheet name="R&amp;D" r:id="a"/></sheets></workbook>`,
  'xl/_rels/workbook.xml.rels': '<Relationships><Relationship Id="a" Target="/xl/sheets/1.xml"/></Relationships>',
  'xl/sharedStrings.xml':
    '<sst><si><t/></si><si><r><t>Café </t></r><r><t>&amp; co</t></r><rPh><t>x</t></rPh></si></sst>',
  'xl/styles.xml': STYLES,
  'xl/sheets/1.xml': `<?xml version="1.0"?>\n<x:worksheet><x:sheetData>${rows}</x:sheetData></x:worksheet>`,
});

async function rowsOf(parts) {
  const [file] = await filesAt(zipOf('a.xlsx', parts));
  const [sheet] = await openWorkbook(file.name, file.workbookParts);
  return sheet.rows();
}

const CELLS = [
  ['<c t="s"><v>1</v></c>', 'Café & co'],
  ['<c t="inlineStr"><is><t>a_x000A_b_x0000_ <![CDATA[<c>]]></t></is></c>', 'a\nb <c>'],
  ['<c t="str"><f>A1&amp;"x"</f><v>042</v></c>', '042'],
  ['<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', '#DIV/0!'],
  ['<c><v>1.5E-7</v></c>', '0.00000015'],
  ['<c t="b"><v>0</v></c>', 'false'],
  ['<c t="d"><v>2030-12-31T09:30:00</v></c>', '2030-12-31T09:30:00'],
  ['<c><v>0.14999999999999999</v></c>', '0.15'],
  ['<c s="1"><v>0.07</v></c>', '7%'],
  ['<c s="2"><v>47484</v></c>', '2030-01-01'],
  ['<c s="3"><v>42</v></c>', '00042'],
  ['<c s="3"><v>1234567</v></c>', '1234567'],
  ['<c s="4"><v>550100</v></c>', '055-0100'],
  ['<c s="5"><v>1234.5678</v></c>', '1234.5678'],
  ['<c s="6"><v>1.5</v></c>', '36:00'],
  ['<c s="7"><v>47484</v></c>', '2030-01-01'],
  ['<c s="8"><v>-0.12345</v></c>', '-12.345%'],
  ['<c s="9"><v>12</v></c>', '12'],
];

test.each(CELLS)("a workbook's cell %s reads as %j", async (cell, text) => {
  expect(await rowsOf(partsOf(`<row>${cell}</row>`))).toEqual([[text]]);
});

test('dates may count from 1904', async () => {
  const parts = partsOf('<row><c s="2"><v>46022</v></c></row>', '<workbookPr date1904="1"/>');
  expect(await rowsOf(parts)).toEqual([['2030-01-01']]);
});

test('gaps keep their places, and cells with only a style do not widen the sheet', async () => {
  const rows = `<row r="2"><c r="A2"><v>1</v></c><c r="XFD2" s="1"/></row>
    <row><c r="C3"><v>2</v></c></row><row r="1048576"><c r="A1048576" s="1"/></row>`;
  expect(await rowsOf(partsOf(rows))).toEqual([[], ['1', '', ''], ['', '', '2']]);
});

test('a value in the last cell of a sheet costs one row, and too many cells are refused', async () => {
  const far = (row) => `<row r="${row}"><c r="XFD${row}"><v>1</v></c></row>`;
  expect((await rowsOf(partsOf(far(1_048_576)))).at(-1)).toHaveLength(16_384);
  const tall = '<row><c><v>1</v></c></row>'.repeat(2_000);
  await expect(rowsOf(partsOf(tall + far(2_001)))).rejects.toThrow(/a.xlsx .* over 25,000,000 cells/);
  await expect(rowsOf(partsOf(far(2e9)))).rejects.toThrow(/a row is out of place/);
});

test('the limit on cells is for all the sheets together', async () => {
  const parts = partsOf('<row r="1048576"><c><v>1</v></c></row>');
  const workbook = `<workbook>${'<sheet name="A" r:id="a"/>'.repeat(30)}</workbook>`;
  const [file] = await filesAt(zipOf('a.xlsx', { ...parts, 'xl/workbook.xml': workbook }));
  const readAll = async () => {
    for (const sheet of await openWorkbook(file.name, file.workbookParts)) await sheet.rows();
  };
  await expect(readAll()).rejects.toThrow(/over 25,000,000 cells/);
});

test('a hidden sheet is read only if it is named', async () => {
  const parts = partsOf('<row><c t="str"><v>Address</v></c></row>');
  const workbook = '<workbook><sheet name="Old" state="hidden" r:id="a"/><sheet name="Now" r:id="a"/></workbook>';
  const [file] = await filesAt(zipOf('a.xlsx', { ...parts, 'xl/workbook.xml': workbook }));
  const sheetRead = async (wanted) => (await openTable(file, () => 1, wanted)).sheet.name;
  expect([await sheetRead(), await sheetRead('old')]).toEqual(['Now', 'Old']);
});

test('a damaged workbook is read as text, or refused by name', async () => {
  const parts = partsOf(`<row>${CELLS.map(([cell]) => cell).join('')}</row>`);
  const changes = Object.entries(parts).map(([name, xml]) => fc.tuple(fc.constant(name), damaged(Buffer.from(xml))));
  const isHandled = fc.asyncProperty(fc.oneof(...changes), async ([name, bytes]) => {
    const outcome = await rowsOf({ ...parts, [name]: bytes }).catch((error) => error);
    if (outcome instanceof Problem) expect(outcome.message).toMatch(/^a\.xlsx cannot be read as a workbook/);
    else expect(outcome.flat().every((cell) => typeof cell === 'string')).toBe(true);
  });
  await fc.assert(isHandled, seeded(150));
});

test('a damaged zip file gives its own content or is refused', async () => {
  const text = 'Address\n123 Main St\n'.repeat(9);
  const isHandled = fc.asyncProperty(damaged(readFileSync(zipOf('a.zip', { 'a.csv': text }))), async (bytes) => {
    // Without its first bytes, it is some other file.
    fc.pre(bytes.toString('latin1', 0, 4) === 'PK\x03\x04');
    const read = async () => Promise.all((await filesAt(fileOf('a.zip', bytes))).map((file) => buffer(file.read())));
    const outcome = await read().catch((error) => error);
    expect(outcome instanceof Problem || outcome.every((content) => String(content) === text)).toBe(true);
  });
  await fc.assert(isHandled, seeded(150));
});
