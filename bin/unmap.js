#!/usr/bin/env node
import { existsSync } from 'node:fs';

process.env.NEXT_TELEMETRY_DISABLED = '1';

// A checkout installs and builds itself on demand; the published package ships built and has no scripts folder.
const setupScript = new URL('../scripts/setup.js', import.meta.url);
if (existsSync(setupScript)) {
  const { setUp } = await import(setupScript.href);
  await setUp({ site: process.argv[2] === 'start' && !process.argv.includes('--dev') });
}

await import(new URL('../dist/cli.js', import.meta.url).href);
