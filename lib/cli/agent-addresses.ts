// What people type to name an agent, a registry or a key.
import { statSync } from 'node:fs';
import { unique } from '@/lib/collections';
import { webUrl } from '@/lib/discovery/card-schema';
import { isWebAddress } from '@/lib/discovery/client/reader';
import type { Source } from '@/lib/discovery/client/walk';
import { OperatorError } from '@/lib/errors';
import { isLoopbackHost } from '@/lib/loopback';
import { PATHS } from '@/lib/well-known';

const HOST = /^(?:localhost|[\p{L}\d-]+(?:\.[\p{L}\d-]+)+|\[[\da-f:]+\]|[\w-]+(?=:))(?::\d+)?(?:\/|$)/iu;

/** With no scheme it is https, except on this machine. */
export function urlOf(typed: string): URL {
  const text = typed.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:\/\//i.test(text);
  const isLocal =
    URL.canParse(`http://${text}`) &&
    isLoopbackHost(new URL(`http://${text}`).hostname.replace(/.*\.(?=localhost$)/, ''));
  const parsed = webUrl.safeParse(hasScheme ? text : `${isLocal ? 'http' : 'https'}://${text}`);
  if (parsed.success) return new URL(parsed.data);
  // Whatever stands before an @ may be a password.
  throw new OperatorError(`${JSON.stringify(text.replace(/[^/]*@/, '…@'))} ${parsed.error.issues[0]?.message}.`);
}

function isFile(text: string): boolean {
  if (text.includes('://')) return false;
  try {
    return statSync(text).isFile();
  } catch {
    // A missing file is told from a host by its looks, so that the message can be the right one.
    return /^[./~]|\\/.test(text) || (/\.json$/i.test(text) && !(HOST.test(text) && text.includes('/')));
  }
}

/** A host is looked up at its well-known path. A longer URL, or a file, is the card itself. */
export function cardSource(typed: string): Source {
  if (isFile(typed)) return { strategy: 'direct-configuration', location: typed };
  const url = urlOf(typed);
  url.hash = '';
  if (url.pathname !== '/' || url.search) return { strategy: 'direct-configuration', location: url.href };
  return { strategy: 'well-known', location: `${url.origin}${PATHS.agentCard}` };
}

function readKey(typed: string, namedOrigins: string[]): [origin: string, key: string] {
  // A key may hold an =, so one ends an origin only after something that looks like a host.
  const [, before = '', after = ''] = /^([^=]+)=(?!=*$)(.+)$/s.exec(typed.trim()) ?? [];
  const [host, key] = isWebAddress(before) || HOST.test(before) ? [before, after] : [undefined, typed.trim()];
  if (!/^[!-~]+$/.test(key) || isWebAddress(key))
    throw new OperatorError('A key is empty, or has a space or a character that no header can carry.');
  if (host) return [urlOf(host).origin, key];
  const [origin, other] = namedOrigins;
  if (!origin || other)
    throw new OperatorError('Say which origin the key is for, as in --key https://agent.example.ca=KEY.');
  return [origin, key];
}

/** Keys by origin. One that names none is for the only origin on the command line, never one that a card names. */
export function readKeys(typed: string[], sources: Source[]): Map<string, string> {
  const origins = sources
    .filter(({ location }) => isWebAddress(location))
    .map(({ location }) => new URL(location).origin);
  return new Map(typed.map((each) => readKey(each, unique(origins))));
}
