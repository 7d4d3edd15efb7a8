import { existsSync, readdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

for (const name of existsSync('dist') ? readdirSync('dist') : []) {
  if (name.endsWith('.js')) rmSync(`dist/${name}`);
}

// One entry point for each kind of process. Splitting lets a command load only the code that it runs.
await build({
  entryPoints: {
    cli: 'lib/cli/main.ts',
    database: 'lib/db/embedded/daemon.ts',
    router: 'lib/runtime/router-process.ts',
    upload: 'lib/spreadsheets/upload-process.ts',
    valhalla: 'lib/routing/sidecar/engine-process.ts',
    worker: 'lib/runtime/worker-process.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  charset: 'utf8',
});
