import { Argument, Command, Option } from 'commander';
import { PLANS } from '@/lib/accounts/plans';
import { isDatabaseOutage } from '@/lib/db/outage';
import { codeOf, messageOf, OperatorError } from '@/lib/errors';
import { VERSION } from '@/lib/version';
import { returnToTypedFolder } from './npm-script';
import { progress } from './terminal';

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const PLAN_NAMES = Object.keys(PLANS);
const planOption = (description: string): Option =>
  new Option('--plan <plan>', description).choices(PLAN_NAMES).default('dev');

// Each command imports its own code when it runs, so that none waits for the others' to load.
const program = new Command('unmap').description('A self-hostable location service for Canada').version(VERSION);

program
  .command('start')
  .description('serve the API and the site')
  .option('--region <region...>', 'first import these regions, unless they have been imported')
  .option('--dev', "serve the site with Next.js's development server")
  .action(async (options) => (await import('./start')).startCommand(options));

program
  .command('import')
  .description('import OpenStreetMap extracts, address registers and lists of names, adding to what is there')
  .argument('<file-or-region...>', '.osm.pbf, CSV, xlsx or zip files, or regions to download: canada, pe, alberta…')
  .option('--as <name>', 'name the dataset; importing a name again replaces it')
  .option('--city <name>', 'the city of records that name none and have no boundary around them')
  .option('--licence <text>', "the data's licence, for a file of your own")
  .option('--sheet <name>', 'the sheet of a workbook')
  .action(async (inputs, options) => (await import('./import')).importCommand(inputs, options));

const sources = program.command('sources').description('list and remove datasets');
sources
  .command('list', { isDefault: true })
  .description('list what is loaded, where, how old and under which licence')
  .option('--json', 'print it as JSON')
  .action(async (options) => (await import('./sources')).listSourcesCommand(options));
sources
  .command('remove')
  .description('take datasets out of service and delete them')
  .argument('<name...>')
  .action(async (names) => (await import('./sources')).removeSourcesCommand(names));

const layer = program.command('layer').description('add, list and remove data layers');
layer
  .command('add')
  .description('add a layer of polygons, lines or points; adding an id again replaces it')
  .argument('<file>', 'a GeoJSON file, or a Shapefile: its .shp, its folder or a zip')
  .requiredOption('--id <id>', 'its id in the API, such as wards')
  .requiredOption('--licence <text>', "the data's licence")
  .option('--name-field <field>', "the field with each feature's name, if it is not name or nom")
  .option('--french-name-field <field>', 'the field with the name for French maps')
  .option('--id-field <field>', "the field with each feature's id")
  .option('--name-en <text>', "the layer's English name")
  .option('--name-fr <text>', "the layer's French name")
  .option('--attribution <text>', 'the credit that maps show')
  .option('--coverage <text>', 'where it has data, in words')
  .option('--known-gaps <text>', 'what it is known to lack')
  .option('--source <text>', 'who publishes it')
  .option('--source-url <url>', 'where it is published')
  .option('--jurisdiction <codes>', 'CA, or provinces such as CA-AB,CA-SK')
  .option('--complete', 'it covers all of its jurisdiction, even far from any feature')
  .option('--crs <code>', 'its coordinate system, such as EPSG:3347, if the file does not say')
  .action(async (file, options) => (await import('./layers')).addLayerCommand(file, options));
layer
  .command('list', { isDefault: true })
  .description('list the layers, with their coverage and licences')
  .option('--json', 'print it as JSON')
  .action(async (options) => (await import('./layers')).listLayersCommand(options));
layer
  .command('remove')
  .description('take layers out of service and delete them')
  .argument('<id...>')
  .action(async (ids) => (await import('./layers')).removeLayersCommand(ids));

program
  .command('geocode')
  .description('geocode a spreadsheet, and print it as CSV with the points added')
  .argument('<file>', 'a CSV or xlsx file with a header')
  .option('--address <column>', 'the column with the address; repeat it to join several', repeated)
  .option('--city <column>', 'the column with the city')
  .option('--province <column>', 'the column with the province')
  .option('--postal-code <column>', 'the column with the postal code')
  .option('--layers <ids>', 'also name the areas that hold each point, such as municipalities,provinces')
  .option('--lang <tag>', 'the language of the names that are added')
  .option('--sheet <name>', 'the sheet of a workbook')
  .option('-o, --output <file>', 'write a file that Excel opens with its accents intact')
  .action(async (file, options) => (await import('./geocode')).geocodeCommand(file, options));

program
  .command('router')
  .description("serve only the routing graph, over Valhalla's HTTP API, for UNMAP_ROUTER_URL")
  .option('--host <address>', 'the address to listen on; it checks no key, so keep it private', '127.0.0.1')
  .option('--port <port>', 'the port to listen on', '8002')
  .action(async (options) => (await import('./router')).routerCommand(options));

program
  .command('doctor')
  .description('check the settings, the data folder, the database, the router and the server')
  .option('--json', 'print the findings as JSON')
  .action(async (options) => (await import('./doctor')).doctorCommand(options));

program
  .command('backup')
  .description('save the accounts, keys, usage, signing keys and registry to a new file')
  .argument('<file>')
  .action(async (file) => (await import('./backup')).backupCommand(file));

program
  .command('restore')
  .description('load a backup, into the embedded database or a server')
  .argument('<file>')
  .option('--replace', 'lose the accounts, keys and usage that the database has now')
  .action(async (file, options) => (await import('./backup')).restoreCommand(file, options));

const key = program.command('key').description('make, list, rotate and revoke API keys');
key
  .command('create')
  .description('make a key and print it; it cannot be shown again')
  .addOption(planOption('its limits').conflicts('account'))
  .option('--account <email>', "put it on this person's account, not on one of its own")
  .option('--name <name>', 'a label for the list of keys', '')
  .option('--test', 'make a um_test_ key')
  .option('--scopes <services>', 'allow only these: any of geocode,route,data,maps')
  .option('--origin <origin>', 'allow only pages on this origin; repeat it for several', repeated)
  .option('--expires <day>', 'the last day on which it works, in UTC, such as 2030-12-31')
  .action(async (options) => (await import('./keys')).createKeyCommand(options));
key
  .command('list')
  .description("list the keys, with this month's calls")
  .option('--account <email>', "only this person's")
  .action(async (options) => (await import('./keys')).listKeysCommand(options));
key
  .command('rotate')
  .description('print a new key with the same settings, and let the old one expire')
  .argument('<id-or-key>', 'its id from the list, or the key itself')
  .option('--overlap <hours>', 'how long the old key goes on working', '24')
  .action(async (id, options) => (await import('./keys')).rotateKeyCommand(id, options));
key
  .command('revoke')
  .description('stop a key from working')
  .argument('<id-or-key>', 'its id from the list, or the key itself')
  .action(async (id) => (await import('./keys')).revokeKeyCommand(id));

const account = program.command('account').description("manage people's accounts on the dashboard");
const languageOption = (): Option =>
  new Option('--lang <language>', 'the language of its page').choices(['en', 'fr']).default('en');
account
  .command('list', { isDefault: true })
  .description("list the accounts and invitations, with this month's calls")
  .action(async () => (await import('./accounts')).listAccountsCommand());
account
  .command('invite')
  .description('print a sign-up link for one address; it works for 7 days')
  .argument('<email>')
  .addOption(planOption("the account's limits"))
  .addOption(languageOption())
  .action(async (email, options) => (await import('./accounts')).inviteCommand(email, options));
account
  .command('plan')
  .description('put an account on another plan')
  .argument('<email-or-key-id>', "its owner's address, or the id of one of its keys")
  .addArgument(new Argument('<plan>').choices(PLAN_NAMES))
  .action(async (who, plan) => (await import('./accounts')).setPlanCommand(who, plan));
account
  .command('reset')
  .description('print a link that sets a new password; it works once, for an hour')
  .argument('<email>')
  .addOption(languageOption())
  .action(async (email, options) => (await import('./accounts')).resetCommand(email, options));
account
  .command('revoke')
  .description("stop an account's keys and sign-ins, or withdraw its invitation")
  .argument('<email>')
  .action(async (email) => (await import('./accounts')).revokeAccountCommand(email));
account
  .command('restore')
  .description('let a revoked account and its keys work again')
  .argument('<email>')
  .action(async (email) => (await import('./accounts')).restoreAccountCommand(email));
account
  .command('delete')
  .description('delete an account for good, with its keys and usage')
  .argument('<email>')
  .action(async (email) => (await import('./accounts')).deleteAccountCommand(email));

program
  .command('discover')
  .description('find an A2A agent, check its card, and call it')
  .argument('[agent...]', "hosts to try, after any registry; a card's URL or file will do too")
  .option('--registry <url>', 'a registry to search', repeated)
  .option('--card <url-or-file>', 'a card to try before anything else', repeated)
  .option('--tags <tags>', 'the tags that the skill must have, joined with commas', repeated)
  .option('--skill <id>', "the skill's id or name")
  .option('--provider <name>', "part of the provider's name or URL")
  .option('--send <message>', 'send it this text, or this JSON object as data')
  .option(
    '--key <[origin=]key>',
    'a key, for that origin or the only one named here; or set UNMAP_AGENT_KEYS',
    repeated,
  )
  .option('--require-signature', 'refuse a card unless its signature holds')
  .option('--jwks <url-or-file>', 'accept only cards that are signed with one of these keys')
  .option('--diff', "show how the live cards differ from the registry's copies")
  .option('--refresh', 'ask the server even if the cached card is fresh')
  .option('--timeout <seconds>', 'for each request (default: 10, and 60 for the call)')
  .option('--json', 'print the discovery trace')
  .action(async (agents, options) => (await import('./discover')).discoverCommand(agents, options));

const registry = program.command('registry').description('keep the list of agents at /registry/agents');
registry
  .command('list', { isDefault: true })
  .description('list the agents, and which are stale')
  .option('--json', 'print it as JSON')
  .action(async (options) => (await import('./registry')).listAgentsCommand(options));
registry
  .command('add')
  .description("check an agent's card, and list a copy of it")
  .argument('<host-or-url>', "its host, or its card's URL")
  .action(async (agent) => (await import('./registry')).addAgentCommand(agent));
registry
  .command('refresh')
  .description('fetch the cards again; one that fails keeps its last good copy and is marked stale')
  .argument('[agent...]', 'names, hosts or card URLs; all unless given')
  .action(async (agents) => (await import('./registry')).refreshAgentsCommand(agents));
registry
  .command('remove')
  .description('take an agent off the list')
  .argument('<agent>', 'its name, host or card URL')
  .action(async (agent) => (await import('./registry')).removeAgentCommand(agent));

try {
  await returnToTypedFolder();
  await program.parseAsync();
} catch (error) {
  progress.finish('✗');
  // An error with a code comes from the system or the database, and its message says enough.
  const isExpected = error instanceof OperatorError || codeOf(error) !== undefined;
  const context = isDatabaseOutage(error) ? 'The database could not finish: ' : '';
  console.error(isExpected ? `unmap: ${context}${messageOf(error)}` : error);
  process.exit(1);
}
