// In a clone, the command runs through one of package.json's scripts.
import { existsSync, realpathSync } from 'node:fs';
import { packageFile } from '@/lib/package-files';

const { npm_command: npmCommand, npm_package_json: manifest = '', INIT_CWD: typedIn } = process.env;

const isNpx = npmCommand === 'exec';
// Another project's script names its files from its own folder.
const isOwnScript = !isNpx && existsSync(manifest) && realpathSync(manifest) === packageFile('package.json');

/** How this user runs the command. */
export const COMMAND = isOwnScript ? 'npm run -s unmap --' : isNpx ? 'npx unmap' : 'unmap';

/**
 * npm runs a script at the top of the clone, but a file is named from where the command was typed. Paths in the
 * settings stay relative to the clone, so that every command finds the server's data.
 */
export async function returnToTypedFolder(): Promise<void> {
  if (!isOwnScript || !typedIn || typedIn === process.cwd()) return;
  const { readSettings } = await import('@/lib/runtime/settings');
  const { UNMAP_DATA_DIR, UNMAP_BASEMAP } = process.env;
  const { dataDir, basemap = '' } = readSettings({ UNMAP_DATA_DIR, UNMAP_BASEMAP });
  Object.assign(process.env, { UNMAP_DATA_DIR: dataDir, UNMAP_BASEMAP: basemap });
  process.chdir(typedIn);
}
