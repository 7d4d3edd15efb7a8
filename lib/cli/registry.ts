import type { Database } from '@/lib/db/connection';
import { driftBetween } from '@/lib/discovery/client/drift';
import { isWebAddress, Reader } from '@/lib/discovery/client/reader';
import { holdsSecret } from '@/lib/discovery/client/secrets';
import { type TrustedCard, trustedCard } from '@/lib/discovery/client/trusted-card';
import { exampleStreet } from '@/lib/discovery/example-street';
import { addEntry, markStale, readEntries, removeEntry, renewEntry } from '@/lib/discovery/registry/entries';
import type { Entry } from '@/lib/discovery/registry/search';
import { messageOf, OperatorError } from '@/lib/errors';
import { readSettings } from '@/lib/runtime/settings';
import { PATHS } from '@/lib/well-known';
import { cardSource } from './agent-addresses';
import { verdictText } from './discover-report';
import { plainText, printTable } from './terminal';
import { withDatabase, withStore } from './with-store';

const reader = new Reader({ timeoutSeconds: 10 });

async function liveCard(cardUrl: string): Promise<TrustedCard & { published: unknown }> {
  const read = await reader.read(cardUrl);
  return { ...(await trustedCard(reader, read)), published: read.json };
}

function entryNamed(entries: Entry[], typed: string): Entry {
  const named = entries.filter(({ card }) => card.name.toLowerCase() === typed.toLowerCase());
  const url = named.length > 0 || /\s/.test(typed) ? undefined : cardSource(typed).location;
  const [entry, other] = named.length > 0 ? named : entries.filter(({ cardUrl }) => cardUrl === url);
  if (other)
    throw new OperatorError(
      `Several agents are named ${JSON.stringify(typed)}. Give the card's URL, from \`unmap registry list\`.`,
    );
  if (!entry)
    throw new OperatorError(
      `No listed agent matches ${JSON.stringify(typed)}. \`unmap registry list\` shows them; this deployment is always listed.`,
    );
  return entry;
}

export async function addAgentCommand(typed: string): Promise<void> {
  const settings = readSettings();
  const { location: cardUrl } = cardSource(typed);
  if (!isWebAddress(cardUrl))
    throw new OperatorError('The registry points at live cards, so it needs a host or a URL, not a file.');
  if (holdsSecret(cardUrl))
    throw new OperatorError('That URL seems to hold a credential, and anyone can read the registry.');
  const localNames = settings.isLoopback
    ? ['localhost', '127.0.0.1', '[::1]'].map((host) => `http://${host}:${settings.port}`)
    : [];
  if ([settings.siteUrl, settings.apiUrl, ...localNames].some((origin) => cardUrl === `${origin}${PATHS.agentCard}`)) {
    return console.log('This deployment is always listed.');
  }
  const { card, published, signature } = await liveCard(cardUrl).catch((error: unknown) => {
    throw new OperatorError(plainText(`${cardUrl} was not added: ${messageOf(error)}`));
  });
  await withStore(settings, ({ db }) => addEntry(db, cardUrl, published));
  console.log(plainText(`Listed ${card.name} ${card.version}, from ${cardUrl}. Signature: ${verdictText(signature)}.`));
}

export async function listAgentsCommand({ json }: { json?: boolean }): Promise<void> {
  const settings = readSettings();
  const entries = await withStore(settings, ({ db }) => readEntries(db));
  // Our own card needs the whole operations table, which the other commands can do without.
  const { agentCard } = await import('@/lib/discovery/agent-card');
  const own: Omit<Entry, 'published'> = {
    cardUrl: `${settings.apiUrl}${PATHS.agentCard}`,
    card: agentCard(settings, exampleStreet([])),
  };
  const agents = [own, ...entries].map(({ cardUrl, card: { name, version, skills }, fetchedAt, failure }) => ({
    name,
    version,
    cardUrl,
    skills: skills.map(({ id }) => id),
    fetchedAt: fetchedAt?.toISOString(),
    stale: failure !== undefined,
    failure,
  }));
  if (json) return console.log(JSON.stringify(agents, null, 2));
  printTable(
    ['NAME', 'VERSION', 'SKILLS', 'CARD', 'FETCHED', 'STATE'],
    agents.map(({ name, version, skills, cardUrl, fetchedAt, failure }) => [
      name,
      version,
      String(skills.length),
      cardUrl,
      fetchedAt?.slice(0, 16).replace('T', ' ') ?? '',
      failure ? `stale: ${failure}` : fetchedAt ? 'ok' : 'this deployment',
    ]),
  );
}

async function refresh(db: Database, { cardUrl, card: { name }, published: held }: Entry): Promise<void> {
  const live = await liveCard(cardUrl).catch(messageOf);
  if (typeof live === 'string') {
    await markStale(db, cardUrl, live);
    console.error(plainText(`${name} is stale, and keeps its last good card. ${cardUrl}: ${live}`));
    process.exitCode = 1;
    return;
  }
  await renewEntry(db, cardUrl, live.published);
  const changed = driftBetween(held, live.published).map(({ field }) => field);
  console.log(plainText(changed.length > 0 ? `${name} has changed: ${changed.join(', ')}` : `${name} is unchanged.`));
}

export async function refreshAgentsCommand(typed: string[]): Promise<void> {
  await withDatabase(async (db) => {
    const entries = await readEntries(db);
    const chosen = typed.length > 0 ? typed.map((each) => entryNamed(entries, each)) : entries;
    if (chosen.length === 0) console.log('No other agent is listed. Add one with `unmap registry add`.');
    await Promise.all(chosen.map((entry) => refresh(db, entry)));
  });
}

export async function removeAgentCommand(typed: string): Promise<void> {
  await withDatabase(async (db) => {
    const { cardUrl, card } = entryNamed(await readEntries(db), typed);
    await removeEntry(db, cardUrl);
    console.log(plainText(`Removed ${card.name}.`));
  });
}
