// npm run bench [-- speed accuracy throughput routing maps dashboard waits] [--seed N] [--count N]
//               [--database embedded|server] [--only PATTERN] [--envelope REST]... [--misses] [--import FILE]...
import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { TestDeployment } from '../support/deployment';
import { hasSharedData, seededRandom, sharedExtracts, temporaryFolder } from '../support/machine';
import { startPostgres } from '../support/postgres';
import { accuracy } from './accuracy';
import { dashboard } from './dashboard';
import { maps } from './maps';
import { recordsFromDatabase, recordsFromFiles } from './records';
import { routing } from './routing';
import { speed } from './speed';
import { throughput } from './throughput';
import { waits } from './waits';

const BENCHMARKS = {
  speed: [speed, 6_000],
  accuracy: [accuracy, 1_000],
  throughput: [throughput, 20_000],
  routing: [routing, 2_000],
  maps: [maps, 4_000],
  dashboard: [dashboard, 50_000],
  waits: [waits, 30_000],
};

const text = { type: 'string' };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: text,
    count: text,
    database: text,
    only: text,
    envelope: { ...text, multiple: true },
    misses: { type: 'boolean' },
    import: { ...text, multiple: true },
  },
});
const seed = Number(values.seed ?? Date.now() % 1_000_000);
const files = values.import ?? (hasSharedData ? sharedExtracts() : []);
const names = positionals.length > 0 ? positionals : Object.keys(BENCHMARKS);

process.env.UNMAP_TEST_FOLDER = temporaryFolder();
const postgres = values.database === 'embedded' ? undefined : await startPostgres();
console.log(
  `Seed ${seed}; ${cpus().length} cores (${cpus()[0].model}); Node ${process.version}; ${files.length} files.`,
);
try {
  for (const database of values.database ? [values.database] : [...(postgres ? ['server'] : []), 'embedded']) {
    console.log(`\n## The ${database} database`);
    const app = await TestDeployment.create(database, {}, postgres?.url);
    try {
      const startedAt = performance.now();
      if (files.length > 0) await app.unmap('import', ...files);
      console.log(`Import into an empty data folder: ${((performance.now() - startedAt) / 1000).toFixed(1)} s.`);
      await app.start();
      const areExtracts = files.length > 0 && files.every((file) => file.endsWith('.pbf'));
      const records = await (areExtracts
        ? recordsFromFiles(files)
        : app.withStore(({ db }) => recordsFromDatabase(db)));
      for (const name of names) {
        // The others do not depend on the database.
        if (!/speed|maps|dashboard|waits/.test(name) && database === 'embedded' && postgres) continue;
        const [run, count] = BENCHMARKS[name];
        const postgresPid = database === 'server' ? postgres.pid : undefined;
        await run(app, records, {
          random: seededRandom(seed),
          count: Number(values.count ?? count),
          postgresPid,
          postgresUrl: postgresPid && postgres.url,
          showMisses: values.misses,
          envelopes: values.envelope,
          only: new RegExp(values.only ?? ''),
        });
      }
    } finally {
      await app.stop();
    }
  }
} finally {
  await postgres?.stop();
  rmSync(process.env.UNMAP_TEST_FOLDER, { recursive: true, force: true });
}
