// Runs the MCP project's conformance scenarios against a fresh deployment: `npm run conformance`, on Node 22 or later.
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { dirname, join } from 'node:path';
import { launch, TestDeployment } from '../support/deployment';
import { temporaryFolder } from '../support/machine';

const PACKAGE = '@modelcontextprotocol/conformance@0.2.0-alpha.12';

// The other scenarios call the package's own sample tools, or test features that this server does not declare.
const SCENARIOS = {
  '2025-11-25': ['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection'],
  '2026-07-28': ['server-stateless', 'caching', 'http-header-validation', 'tools-list', 'dns-rebinding-protection'],
};

const NOT_APPLICABLE = new Set([
  // They need diagnostic tools on the server.
  'sep-2575-server-rejects-undeclared-capability',
  'sep-2575-missing-capability-http-400',
  'sep-2575-http-server-no-independent-requests-on-stream',
  'sep-2575-server-no-log-without-loglevel',
  // They need prompts and resources.
  'sep-2549-prompts-list-caching-hints',
  'sep-2549-resources-list-caching-hints',
  'sep-2549-resources-templates-list-caching-hints',
]);

/** The package cannot send a key, so this adds one and changes nothing else. */
async function startKeyProxy(app) {
  const proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${app.key}` };
    const options = { host: '127.0.0.1', port: app.env.PORT, path: incoming.url, method: incoming.method, headers };
    const onward = request(options, (reply) => reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)));
    incoming.pipe(onward).on('error', () => outgoing.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return proxy;
}

async function checksOf(url, version, scenario) {
  const folder = temporaryFolder();
  try {
    const options = ['--url', url, '--scenario', scenario, '--spec-version', version, '-o', folder];
    const { stderr } = await launch('npx', ['--yes', PACKAGE, 'server', ...options], { cwd: folder }).done;
    const [run] = readdirSync(folder);
    if (!run) throw new Error(`${scenario} did not run:\n${stderr}`);
    return JSON.parse(readFileSync(join(folder, run, 'checks.json'), 'utf8'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (Number.parseInt(process.versions.node, 10) < 22) {
  console.error(`The conformance package needs Node 22 or later, and this is ${process.version}.`);
  process.exit(1);
}

const app = await TestDeployment.create();
let proxy;
try {
  proxy = await startKeyProxy(await app.start());
  for (const [version, scenarios] of Object.entries(SCENARIOS)) {
    for (const scenario of scenarios) {
      const checks = await checksOf(`http://localhost:${proxy.address().port}/mcp`, version, scenario);
      const applicable = checks.filter(({ id }) => !NOT_APPLICABLE.has(id));
      const passed = applicable.filter(({ status }) => status === 'SUCCESS');
      const failed = applicable.filter(({ status }) => status === 'FAILURE' || status === 'WARNING');
      const skipped = checks.length - passed.length - failed.length;
      console.log(
        `${version} ${scenario}: ${passed.length} passed, ${failed.length} failed, ${skipped} not applicable`,
      );
      for (const { id, errorMessage } of failed) console.log(`  ${id}: ${errorMessage}`);
      if (failed.length > 0 || passed.length === 0) process.exitCode = 1;
    }
  }
} finally {
  proxy?.close();
  await app.stop();
  rmSync(dirname(app.env.UNMAP_DATA_DIR), { recursive: true, force: true, maxRetries: 5 });
}
