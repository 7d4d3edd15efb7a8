import writeWorkbook from 'write-excel-file/node';
import { toCsv } from '@/lib/spreadsheets/csv';
import { MOST_ROWS_A_REQUEST } from '@/lib/spreadsheets/upload-limits';
import { sql, Visitor } from '../support/dashboard';
import { medianMs, printTable } from './harness';

/** An account whose keys have each used every service on every day. */
async function timePages(app, keyCount, days) {
  const person = await Visitor.signedUp(app);
  const keys = [];
  while (keys.length < keyCount) keys.push((await person.ok('/keys/create', { name: 'app', kind: 'live' })).key);
  await sql(
    app,
    (db) => db`insert into usage select k.id, current_date - day, service, 1
      from api_keys k join accounts a on a.id = k.account join users u on u.id = a.user_id,
        generate_series(0, ${days}::int - 1) day, unnest(array['geocode', 'route', 'data', 'maps', 'other']) service
      where u.email = ${person.email} and k.kind = 'live'`,
  );
  const get = (path) => async () => {
    const { status } = await person.request(path, { headers: { 'x-api-key': keys[0] } });
    if (status !== 200) throw new Error(`${path}: ${status}`);
  };
  const paths = [
    '/dashboard/keys',
    '/dashboard/usage',
    '/dashboard/usage?days=365&by=key',
    '/dashboard-api/usage.csv?days=365',
    '/usage',
  ];
  const times = [];
  for (const path of paths) times.push(await medianMs(get(path)));
  return times;
}

async function timeSpreadsheet(person, addresses, random, count) {
  const pick = () => addresses[Math.floor(random() * addresses.length)];
  const lines = Array.from({ length: count }, pick).map(({ number, street, city }, id) => [
    String(id),
    `${number} ${street}`,
    city ?? '',
  ]);
  const table = [['Id', 'Address', 'City'], ...lines];
  const [csv, workbook] = [Buffer.from(toCsv(table)), await writeWorkbook(table).toBuffer()];
  const { header, rows } = await person.ok('/batch/read', csv);
  async function geocode() {
    for (let at = 0; at < count; at += MOST_ROWS_A_REQUEST)
      await person.ok('/batch/geocode', { header, rows: rows.slice(at, at + MOST_ROWS_A_REQUEST), columns: {} });
  }
  const read = (file) => medianMs(() => person.ok('/batch/read', file), 3);
  return [count, await read(csv), await read(workbook), await medianMs(geocode, 1)];
}

export async function dashboard(app, { named: addresses }, { random, count }) {
  printTable(
    ['Account', 'Keys page', 'Usage, 30 days', 'Usage, a year by key', "A year's CSV", 'GET /usage'],
    [
      ['1 key, 1 day', ...(await timePages(app, 1, 1))],
      ['50 keys, a year', ...(await timePages(app, 50, 365))],
    ],
  );
  const person = await Visitor.signedUp(app);
  await app.unmap('account', 'plan', person.email, 'unlimited');
  printTable(
    ['Rows', 'Reading CSV', 'Reading xlsx', 'Geocoding'],
    [await timeSpreadsheet(person, addresses, random, 100), await timeSpreadsheet(person, addresses, random, count)],
  );
}
