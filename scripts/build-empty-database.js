// Initialising Postgres in WebAssembly takes three seconds, so it is done once here and not for each data folder.
import { mkdirSync, writeFileSync } from 'node:fs';
import { PGlite } from '@electric-sql/pglite';

const database = await PGlite.create();
const archive = await database.dumpDataDir('gzip');
await database.close();
mkdirSync('dist', { recursive: true });
writeFileSync('dist/empty-database.tar.gz', await archive.bytes());
