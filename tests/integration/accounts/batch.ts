import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { keysReread, Visitor } from '../../support/dashboard';
import { temporaryFolder } from '../../support/machine';

const CLIENTS =
  'Liste des clients;;;;\r\n\r\nNom;No civique;Rue;Ville;Note\r\nCafé;123;Main St;Sampleton;=1+1\r\nB;9999;Main St;Sampleton;\r\nC;;;;\r\nD;;;Trois-Rivières;"a;\r\nb"\r\n';

export function batchSuite(context) {
  describe('spreadsheets', () => {
    let person;
    const read = (content, query = '') => person.post(`/batch/read${query}`, Buffer.from(content));
    beforeAll(async () => {
      person = await Visitor.signedUp(context.app);
    });

    test("a file gives the command's own CSV, at one call for each row that has an address", async () => {
      const owner = await Visitor.signedUp(context.app);
      const [bytes, path] = [Buffer.from(CLIENTS, 'latin1'), join(temporaryFolder(), 'clients.csv')];
      writeFileSync(path, bytes);
      const { header, rows, suggested } = await owner.ok('/batch/read', bytes);
      expect(suggested).toEqual({ address: [1, 2], city: [3], province: [], postalCode: [] });
      const columns = { city: 3, province: null, postalCode: null };
      const reply = await owner.ok('/batch/geocode', { header, rows, columns, layers: ['provinces'] });
      expect((reply.headerCsv + reply.rowsCsv).trim()).toBe(
        await context.app.unmap('geocode', path, '--layers', 'provinces'),
      );
      expect(reply.rows.map(({ number, verdict }) => `${number} ${verdict}`)).toEqual([
        '4 good',
        '5 approximate',
        '6 no address',
        '7 approximate',
      ]);
      await keysReread();
      expect((await owner.request('/site-api/usage')).body).toMatchObject({
        by_service: [{ service: 'geocode', calls: 3 }],
        by_key: [{ kind: 'batch' }],
      });
    });

    test('rows that the allowance does not cover are refused whole', async () => {
      const owner = await Visitor.signedUp(context.app);
      await owner.spend(99_998);
      const rows = [2, 3, 4].map((number) => ({ number, cells: ['Hull'] }));
      expect((await owner.post('/batch/geocode', { header: ['City'], rows, columns: {} })).body.code).toBe(
        'quota_exceeded',
      );
      expect(
        (await owner.ok('/batch/geocode', { header: ['City'], rows: rows.slice(1), columns: {} })).rows,
      ).toHaveLength(2);
    });

    test('columns that the headers do not settle are left to choose, by position', async () => {
      const { header, rows, suggested } = (await read('Address,Address\nnowhere at all,"123 Main St, Sampleton"\n'))
        .body;
      expect(suggested.address).toBe('ambiguous');
      for (const columns of [{}, { address: [] }, { address: [2] }])
        expect(await person.problem('/batch/geocode', { header, rows, columns })).toBe('no_columns');
      expect((await person.ok('/batch/geocode', { header, rows, columns: { address: [1] } })).rows[0].verdict).toBe(
        'good',
      );
      expect((await read('Who;Where\nA;Hull\nB;Hull, QC\n')).body).toMatchObject({
        header: ['Who', 'Where'],
        rows: { length: 2 },
        suggested: { address: [] },
      });
    });

    test.each([
      ['a cell like a header', 'A,1 Elm St,Rural\nB,2 Elm St,Rural\nC,3 Elm St,Ville\nD,4 Elm St,Rural'],
      ['a street type', 'A,1 Elm St,Rural\nB,2 Elm St,Rural\nC,3 Elm St,Rue\nD,4 Elm St,Rural'],
    ])('rows above %s are kept, and the columns are left to choose', async (_, rows) => {
      const { body } = await read(`Client,Livraison,Zone\n${rows}\n`);
      expect(body.header).toEqual(['Client', 'Livraison', 'Zone']);
      expect(body.rows.map(({ cells }) => cells[0])).toEqual(['A', 'B', 'C', 'D']);
      expect(body.suggested).toEqual({ address: [], city: [], province: [], postalCode: [] });
    });

    test('a file with no header keeps its first row', async () => {
      expect((await read('1 Elm Ave,Hull\n123 Main Street,Sampleton\n', '?header=none')).body).toMatchObject({
        header: ['column_1', 'column_2'],
        rows: [{ number: 1 }, { number: 2 }],
      });
    });

    test('a workbook with two likely sheets asks which', async () => {
      const sheet = (name, city) => ({ sheet: name, data: [['City'], [city]] });
      const workbook = await writeWorkbook([sheet('Est', 'Gaspé'), sheet('Ouest', 'Tofino')]).toBuffer();
      expect((await read(workbook)).body).toMatchObject({ problem: 'several_sheets', values: ['Est', 'Ouest'] });
      expect((await read(workbook, '?sheet=Ouest')).body).toMatchObject({
        sheet: { name: 'Ouest', all: ['Est', 'Ouest'] },
        rows: [{ cells: ['Tofino'] }],
      });
      expect((await read(workbook.subarray(0, 900))).body.problem).toBe('damaged_file');
    });

    test.each([
      ['', 'empty_file', []],
      ['City\n', 'empty_file', []],
      ['Address,City\n"1 Elm,Hull\n', 'open_quote', ['2']],
      ['Address,City\n1 Elm,Hull\n2 Elm,Hull\n3 Elm,Hull,QC\n', 'extra_cells', ['4']],
      ['%PDF-1.7\nAddress\n', 'not_a_spreadsheet', []],
      [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'old_workbook', []],
      [`City\n${'x'.repeat(60_000)}\n`, 'row_too_long', ['2']],
      [`City\n${'Hull\n'.repeat(50_001)}`, 'too_many_rows', []],
      [Buffer.concat(Array(102).fill(gzipSync(`${'x'.repeat(999)}\n`.repeat(1_000)))), 'file_too_large', []],
      [gzipSync(`City\n${`${'x'.repeat(40_000)}\n`.repeat(1_100)}`), 'file_too_large', []],
    ])('a file that cannot be used is refused with its cause (%#)', async (content, problem, values) => {
      expect(await read(content)).toMatchObject({ status: 400, body: { problem, values } });
    });

    test('one account cannot queue files without end', async () => {
      const replies = await Promise.all(Array.from({ length: 12 }, () => read('City\nHull\n')));
      expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200, 429]));
      expect((await read('City\nHull\n')).status).toBe(200);
    });

    test('a file past the limit is refused from its length alone', async () => {
      expect((await person.post('/batch/read', Buffer.from('City'), { 'content-length': '11000000' })).status).toBe(
        413,
      );
    });
  });
}
