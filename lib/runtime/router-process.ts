import { rmSync } from 'node:fs';
import { connect, SERVING } from '@/lib/db/connection';
import { setLogLevel } from '@/lib/log';
import { createSidecar } from '@/lib/routing/sidecar/server';
import { runChild } from './child';
import { readSettings } from './settings';
import { readSidecars } from './sidecars';

await runChild('unmap router', async () => {
  const settings = readSettings();
  setLogLevel(settings.logLevel);
  const { database, engine } = readSidecars(settings);
  const db = connect(database, SERVING);
  const path = 'socketPath' in engine ? engine.socketPath : undefined;
  if (path && process.platform !== 'win32') rmSync(path, { force: true });
  return {
    server: await createSidecar(db, settings.dataDir),
    listen: path ? { path } : { host: settings.host, port: settings.port },
    close: () => db.$client.end({ timeout: 2 }),
  };
});
