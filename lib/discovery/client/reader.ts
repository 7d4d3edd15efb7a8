import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import CachePolicy from 'http-cache-semantics';
import { codeOf, messageOf, OperatorError } from '@/lib/errors';
import type { DocumentCache } from './cache';
import { decodeJson, exchange, LARGEST_DOCUMENT, type Reply, tooLarge } from './http';

/** For a server that says nothing about caching. */
const BRIEFLY = 'max-age=60';

const REQUEST = { headers: { accept: 'application/json, */*;q=0.1', 'a2a-version': '1.0' } };

export interface Read {
  json: unknown;
  from: 'network' | 'cache' | 'revalidated' | 'file';
  /** The origin that answered, after any redirects. */
  origin?: string;
}

export const isWebAddress = (location: string): boolean => /^https?:\/\//i.test(location);

async function readJsonFile(path: string): Promise<unknown> {
  const bytes = await buffer(createReadStream(path, { end: LARGEST_DOCUMENT })).catch((error: unknown) => {
    throw new OperatorError(
      codeOf(error) === 'ENOENT' ? 'there is no such file' : `it cannot be read (${messageOf(error)})`,
    );
  });
  if (bytes.length > LARGEST_DOCUMENT) throw tooLarge(LARGEST_DOCUMENT);
  const isUtf16 = ['fffe', 'feff'].includes(bytes.toString('hex', 0, 2));
  if (!isUtf16 && (!isUtf8(bytes) || bytes.includes(0)))
    throw new OperatorError('it is not UTF-8 text: save it as UTF-8');
  return decodeJson(bytes);
}

function policyOf({ headers }: Reply, earlier: CachePolicy.Headers = {}): CachePolicy {
  const { 'set-cookie': _, ...kept } = {
    ...earlier,
    age: undefined,
    date: undefined,
    'set-cookie': undefined,
    ...headers,
  };
  const fallback = !('cache-control' in kept) && !('expires' in kept) && { 'cache-control': BRIEFLY };
  return new CachePolicy(REQUEST, { status: 200, headers: { ...kept, ...fallback } }, { shared: false });
}

/** Reads JSON from URLs and files. It never sends a key. */
export class Reader {
  constructor(
    private readonly options: { timeoutSeconds: number; cache?: DocumentCache; alwaysRevalidate?: boolean },
  ) {}

  /** The same reader, but one that takes nothing from the cache without asking the server. */
  revalidating(): Reader {
    return new Reader({ ...this.options, alwaysRevalidate: true });
  }

  async read(location: string): Promise<Read> {
    return isWebAddress(location) ? this.fetch(location) : { json: await readJsonFile(location), from: 'file' };
  }

  private async fetch(url: string): Promise<Read> {
    const { cache, timeoutSeconds, alwaysRevalidate } = this.options;
    const held = await cache?.read(url);
    if (held && !alwaysRevalidate && !held.policy.stale())
      return { json: held.json, origin: held.origin, from: 'cache' };

    const headers = new Headers(REQUEST.headers);
    const validators = held?.policy.revalidationHeaders(REQUEST) ?? {};
    for (const name of ['if-none-match', 'if-modified-since'])
      if (validators[name]) headers.set(name, String(validators[name]));
    // Left alone, fetch adds no-cache to a conditional request, and then Express never answers 304.
    if (held || alwaysRevalidate) headers.set('cache-control', 'max-age=0');

    const reply = await exchange(url, { headers }, timeoutSeconds);
    const { origin, protocol } = new URL(reply.url);
    if (protocol === 'http:' && new URL(url).protocol === 'https:')
      throw new OperatorError('it redirects from https to plain http');
    if (reply.status === 304 && held) {
      await cache?.write(url, { ...held, policy: policyOf(reply, held.policy.toObject().resh) });
      return { json: held.json, origin: held.origin, from: 'revalidated' };
    }
    if (reply.status !== 200) throw new OperatorError(`it answered HTTP ${reply.status}`);
    const json = decodeJson(reply.bytes);
    await cache?.write(url, { json, origin, policy: policyOf(reply) });
    return { json, origin, from: 'network' };
  }
}
