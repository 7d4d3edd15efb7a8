import { join } from 'node:path';
import { DocumentCache } from '@/lib/discovery/client/cache';
import { decodeJson } from '@/lib/discovery/client/http';
import { Reader } from '@/lib/discovery/client/reader';
import { redact, redactedJson, withoutKeys } from '@/lib/discovery/client/secrets';
import { type Content, isSuccess, sendMessage } from '@/lib/discovery/client/send';
import { type PinnedKeys, readKeySet } from '@/lib/discovery/client/verify';
import { discover, type Source } from '@/lib/discovery/client/walk';
import { readTags } from '@/lib/discovery/match';
import { messageOf, OperatorError } from '@/lib/errors';
import { isObject } from '@/lib/json';
import { readSettings } from '@/lib/runtime/settings';
import { cardSource, readKeys, urlOf } from './agent-addresses';
import { answerLines, failureLines, findingLines } from './discover-report';
import { plainText } from './terminal';

const READ_TIMEOUT_SECONDS = 10;
const SEND_TIMEOUT_SECONDS = 60;

interface Options {
  registry?: string[];
  card?: string[];
  tags?: string[];
  skill?: string;
  provider?: string;
  send?: string;
  key?: string[];
  jwks?: string;
  requireSignature?: boolean;
  diff?: boolean;
  refresh?: boolean;
  timeout?: string;
  json?: boolean;
}

function readSources(agents: string[], { card = [], registry = [], diff }: Options): Source[] {
  if (diff && registry.length === 0)
    throw new OperatorError("--diff compares a registry's copies with the live cards, so it needs --registry.");
  const configured = card.map(cardSource);
  const registries = registry.map((typed): Source => ({ strategy: 'curated-registry', location: urlOf(typed).href }));
  const sources = [
    ...(diff ? [...registries, ...configured] : [...configured, ...registries]),
    ...agents.map(cardSource),
  ];
  if (sources.length === 0)
    throw new OperatorError('Name a host, a --registry or a --card, as in: unmap discover agent.example.ca');
  return sources;
}

function readContent(message: string): Content {
  if (!message.trim()) throw new OperatorError('--send needs a message.');
  if (!/^\s*\{/.test(message)) return { text: message };
  try {
    return { data: decodeJson(Buffer.from(message)) };
  } catch (error) {
    throw new OperatorError(`--send starts with a brace, but ${messageOf(error)}.`);
  }
}

function readTimeout(typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  const seconds = Number(typed);
  if (seconds > 0 && seconds <= 3_600) return seconds;
  throw new OperatorError('--timeout must be a number of seconds, above 0 and up to 3600.');
}

async function readPinned(reader: Reader, location: string): Promise<PinnedKeys> {
  try {
    return { location, keys: await readKeySet(reader, location) };
  } catch (error) {
    throw new OperatorError(`--jwks cannot be used: ${plainText(messageOf(error))}.`);
  }
}

export async function discoverCommand(agents: string[], options: Options): Promise<void> {
  const { skill, provider, diff, requireSignature } = options;
  const sources = readSources(agents, options);
  const content = options.send === undefined ? undefined : readContent(options.send);
  const timeout = readTimeout(options.timeout);
  // A key in the environment outlives the command that it was meant for, so it must name its origin.
  const standing = readKeys(process.env.UNMAP_AGENT_KEYS?.split(/\s+/).filter(Boolean) ?? [], []);
  const keys = new Map([...standing, ...readKeys(options.key ?? [], sources)]);
  const reader = new Reader({
    cache: new DocumentCache(join(readSettings().dataDir, 'discovery-cache')),
    timeoutSeconds: timeout ?? READ_TIMEOUT_SECONDS,
    alwaysRevalidate: options.refresh || diff,
  });
  const pinned = options.jwks === undefined ? undefined : await readPinned(reader, options.jwks);

  const query = { tags: readTags(options.tags ?? []), skill, provider };
  const likelySkill = content && 'data' in content && isObject(content.data) ? content.data.skill : undefined;
  const { trace, found } = await discover(reader, { query, likelySkill, sources, diff, requireSignature, pinned });
  if (found && content) {
    try {
      trace.answer = await sendMessage(found, content, keys, timeout ?? SEND_TIMEOUT_SECONDS);
    } catch (error) {
      if (!(error instanceof OperatorError)) throw error;
      trace.error = error.message;
    }
  }

  const secrets = [...keys.values()];
  const print = (write: (text: string) => void, lines: string[], blot = redact): void => {
    for (const line of lines) write(plainText(blot(line, secrets)));
  };
  if (options.json) {
    // JSON escapes only some of the characters that a terminal obeys.
    console.log(
      redactedJson(trace, secrets).replace(
        /[\x7f-\x9f]/g,
        (character) => `\\u00${character.charCodeAt(0).toString(16)}`,
      ),
    );
  } else {
    // With --send, standard output holds the answer alone.
    print(content ? console.error : console.log, findingLines(trace, found));
    // A signed link in the answer is what the user asked for.
    if (trace.answer) print(console.log, answerLines(trace.answer), withoutKeys);
  }
  print(console.error, failureLines(trace));
  if (!found || trace.error || (trace.answer && !isSuccess(trace.answer))) process.exitCode = 1;
}
