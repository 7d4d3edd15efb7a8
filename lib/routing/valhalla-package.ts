import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Socket } from 'node:net';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { codeOf, OperatorError } from '@/lib/errors';

const PACKAGE = '@valhallajs/valhallajs';

function toolFolder(): string {
  return join(dirname(createRequire(import.meta.url).resolve(PACKAGE)), process.platform, process.arch);
}

/** The system's loader ends a program with this when a library is missing. */
const NOT_LOADED = 127;

function findProblem(): string | undefined {
  let folder: string;
  try {
    folder = toolFolder();
  } catch {
    return `the optional package ${PACKAGE} is not installed`;
  }
  if (!existsSync(folder)) return `Valhalla has no build for ${process.platform} on ${process.arch}`;
  const { status, stderr, error } = spawnSync(join(folder, 'valhalla_build_admins'), ['--version']);
  // A program whose loader is missing, as on Alpine, is said not to exist.
  if (codeOf(error) === 'ENOENT') return 'Valhalla needs a system with glibc';
  if (status !== NOT_LOADED) return undefined;
  return `Valhalla cannot be loaded (${String(stderr)
    .trim()
    .replace(/^.*?: /, '')}). On Debian or Ubuntu, install libbsd0`;
}

let probed: { problem: string | undefined } | undefined;

/** Why Valhalla cannot run on this machine, if it cannot. */
export function engineProblem(): string | undefined {
  probed ??= { problem: findProblem() };
  return probed.problem && `${probed.problem}. UNMAP_ROUTER_URL can name a Valhalla server in its place.`;
}

/** Becomes the tool, beside a watcher that kills it when descriptor 3 closes unused, as it does if we are killed. */
const TIED_TO_PARENT = '(read -r _ <&3 || kill -9 $$) >/dev/null 2>&1 & exec "$@"';

export async function runValhallaTool(
  tool: string,
  args: string[],
  { signal: abortSignal, onStage }: { signal: AbortSignal; onStage: (stage: string) => void },
): Promise<void> {
  const child = spawn('/bin/sh', ['-c', TIED_TO_PARENT, 'sh', join(toolFolder(), tool), ...args], {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    signal: abortSignal,
  });
  const [, output, errors, tie] = child.stdio;
  if (!output || !errors || !(tie instanceof Socket)) throw new Error(`${tool} could not be started`);
  tie.on('error', () => {}).resume();
  child.once('exit', () => tie.end('\n'));
  let lastLine = '';
  for (const input of [output, errors]) {
    createInterface({ input }).on('line', (line) => {
      lastLine = stripVTControlCharacters(line).replace(/^.*?\] /, '') || lastLine;
      const stage = /^(?:Parsing|Building|Enhancing|Validating|Creating|Sorting)\b[a-z ]*/i.exec(lastLine)?.[0];
      if (stage) onStage(stage.trim().toLowerCase());
    });
  }
  const [code, signal] = await once(child, 'close');
  if (code !== 0)
    throw new OperatorError(
      `The routing graph was not built: ${tool} ended with ${signal ?? `code ${code}`}: ${lastLine}`,
    );
}
