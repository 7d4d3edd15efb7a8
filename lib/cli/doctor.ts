import { existsSync } from 'node:fs';
import { messageOf } from '@/lib/errors';
import * as checks from '@/lib/runtime/checks';
import { within } from '@/lib/runtime/deadline';
import { readSettings } from '@/lib/runtime/settings';
import { plainText } from './terminal';

type Check = (name: string, examine: () => checks.Verdict | Promise<checks.Verdict>) => Promise<checks.Verdict>;

const ANSWER_MS = 10_000;
const MARKS = { ok: '✓', warning: '!', failure: '✗' };

const hasFailed = ([status]: checks.Verdict): boolean => status === 'failure';

/** A check is left out when one that it rests on has failed. */
async function checkAll(check: Check): Promise<void> {
  if (hasFailed(await check('settings', () => checks.siteAddress(readSettings())))) return;
  const settings = readSettings();
  const { dataDir, databaseReadUrl, routerUrl, basemap, mail } = settings;
  if (hasFailed(await check('data folder', () => checks.folder(settings)))) return;
  if (existsSync(dataDir)) await check('disk', () => checks.disk(settings));
  const database = await check('database', () => checks.database(settings));
  const [, , live] = database;
  if (live && databaseReadUrl) await check('replica', () => checks.replica(databaseReadUrl, live));
  if (live) await check('data', () => checks.data(live));
  if (routerUrl || !hasFailed(database)) await check('router', () => checks.router(settings, live));
  if (basemap) await check('basemap', () => checks.basemap(basemap));
  if (mail) await check('mail', () => checks.mail(mail.url));
  await check('server', () => checks.server(settings));
}

export async function doctorCommand({ json }: { json?: boolean }): Promise<void> {
  const findings: { check: string; status: checks.Verdict[0]; detail: string }[] = [];
  await checkAll(async (check, examine) => {
    const verdict = await within(ANSWER_MS, Promise.resolve().then(examine)).catch(
      (error: unknown): checks.Verdict => ['failure', messageOf(error)],
    );
    const [status, detail] = verdict;
    findings.push({ check, status, detail });
    // At once, since a part that does not answer takes a while.
    if (!json) console.log(`${MARKS[status]} ${check.padEnd(12)} ${plainText(detail)}`);
    return verdict;
  });
  if (json) console.log(JSON.stringify(findings, null, 2));
  // A part that never answered still has its connection open.
  process.stdout.write('', () => process.exit(findings.some(({ status }) => status === 'failure') ? 1 : 0));
}
