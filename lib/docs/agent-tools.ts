// The four WebMCP tools. The browser checks no input, and turns a throw into a bare UnknownError, so each tool
// checks its own and returns a refusal as a value.
import { PLANS } from '@/lib/accounts/plans';
import { DOC_PAGES, findPage, LANGUAGES, type Language, localPath, PRICING, twinPath } from './pages';

type Input = Record<string, unknown>;

export interface AgentTool {
  name: string;
  title: string;
  description: string;
  inputSchema: { type: 'object'; properties: Record<string, object>; required?: string[] };
  annotations: { readOnlyHint: true };
  execute: (input: unknown) => Promise<object | string>;
}

class Refusal extends Error {}

const LONGEST_TEXT = 500;
const MOST_HITS = 20;

function textOf(input: Input, name: string): string {
  const value = input[name];
  if (typeof value === 'string' && value.trim() && value.length <= LONGEST_TEXT) return value.trim();
  throw new Refusal(`${name} is required, as text of up to ${LONGEST_TEXT} characters`);
}

function limitOf({ limit }: Input): number {
  const read = typeof limit === 'string' ? Number(limit) : (limit ?? 5);
  if (typeof read === 'number' && Number.isInteger(read) && read >= 1 && read <= MOST_HITS) return read;
  throw new Refusal(`limit must be a whole number from 1 to ${MOST_HITS}`);
}

function tool(
  description: Omit<AgentTool, 'annotations' | 'execute'>,
  run: (input: Input) => object | Promise<object | string>,
): AgentTool {
  return {
    ...description,
    annotations: { readOnlyHint: true },
    async execute(input) {
      try {
        if (typeof (input ?? {}) !== 'object' || Array.isArray(input)) throw new Refusal('the input must be an object');
        return await run({ ...Object(input) });
      } catch (error) {
        return {
          isError: true,
          error: error instanceof Refusal ? error.message : 'the site could not be reached; try again',
        };
      }
    },
  };
}

export function agentTools(pageLanguage: Language): AgentTool[] {
  const language = { type: 'string', enum: LANGUAGES, description: 'That of the open page unless given' };
  function languageOf(input: Input): Language {
    const asked = input.language ?? pageLanguage;
    const found = LANGUAGES.find((each) => typeof asked === 'string' && asked.toLowerCase().split('-')[0] === each);
    if (found) return found;
    throw new Refusal('language must be en or fr');
  }

  return [
    tool(
      {
        name: 'search_docs',
        title: 'Search the manual',
        description:
          'Searches the manual of unmap, a location service for Canada. Gives the best passages, each with a url for read_doc. It does not geocode.',
        inputSchema: {
          type: 'object',
          properties: {
            query: { type: 'string', description: 'A few words' },
            language,
            limit: { type: 'integer', minimum: 1, maximum: MOST_HITS, description: '5 unless given' },
          },
          required: ['query'],
        },
      },
      async (input) => {
        const asked = [textOf(input, 'query'), languageOf(input), limitOf(input)] as const;
        return { results: await (await import('./search')).searchManual(...asked) };
      },
    ),
    tool(
      {
        name: 'list_docs',
        title: 'List the manual’s pages',
        description: 'Lists every page of the unmap manual, with its path for read_doc.',
        inputSchema: { type: 'object', properties: { language } },
      },
      (input) => {
        const asked = languageOf(input);
        return {
          pages: DOC_PAGES.map(({ path, title, description }) => ({
            path: localPath(path, asked),
            title: title[asked],
            description: description[asked],
          })),
        };
      },
    ),
    tool(
      {
        name: 'read_doc',
        title: 'Read a page',
        description: 'Gives one public page of this site as Markdown.',
        inputSchema: {
          type: 'object',
          properties: {
            path: {
              type: 'string',
              description: 'A path from list_docs or a url from search_docs, such as /docs/routing',
            },
          },
          required: ['path'],
        },
      },
      async (input) => {
        const asked = textOf(input, 'path');
        const url = URL.canParse(asked, location.origin) ? new URL(asked, location.origin) : undefined;
        const located = url?.origin === location.origin ? findPage(url.pathname) : undefined;
        const isIndex = url?.origin === location.origin && url.pathname === '/llms.txt';
        if (!located && !isIndex)
          throw new Refusal('path must be one of this site’s public pages; list_docs gives them');
        const response = await fetch(located ? twinPath(located.page, located.language) : '/llms.txt', {
          credentials: 'omit',
        });
        if (!response.ok) throw new Error(response.statusText);
        return response.text();
      },
    ),
    tool(
      {
        name: 'get_plans',
        title: 'Get the plans',
        description:
          'Gives the plans of this unmap deployment and their limits. A limit of null means that there is none.',
        inputSchema: { type: 'object', properties: {} },
      },
      () => ({
        plans: Object.entries(PLANS).map(([id, { callsPerMinute, callsPerMonth }]) => ({
          id,
          calls_per_minute_per_key: callsPerMinute === Infinity ? null : callsPerMinute,
          calls_per_month_per_account: callsPerMonth === Infinity ? null : callsPerMonth,
        })),
        note: 'There are no payments. An account starts on dev, and the operator grants the other plans.',
        url: localPath(PRICING.path, pageLanguage),
      }),
    ),
  ];
}
