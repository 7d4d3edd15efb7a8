import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { evaluateSync } from '@mdx-js/mdx';
import fc from 'fast-check';
import { create } from 'fontkit';
import { createElement } from 'react';
import * as runtime from 'react/jsx-runtime';
import { renderToStaticMarkup } from 'react-dom/server';
import remarkGfm from 'remark-gfm';
import { expect, test } from 'vitest';
import { FRENCH_REFERENCE } from '@/content/interface/reference';
import { exampleStreet } from '@/lib/discovery/example-street';
import { parametersOf } from '@/lib/discovery/openapi/rest';
import { DOC_PAGES, LANGUAGES, SITE_PAGES } from '@/lib/docs/pages';
import { a2aCommand, restCommand } from '@/lib/docs/requests';
import { sectionsOf } from '@/lib/docs/sections';
import { docSource } from '@/lib/docs/source';
import { escapeMarkdown, table } from '@/lib/docs/tables';
import { ERROR_STATUS } from '@/lib/errors';
import { LONGEST_QUERY } from '@/lib/geocoding/search';
import { MOST_EMBEDDED_RECORDS, OSM_BYTES_A_RECORD } from '@/lib/ingest/embedded-capacity';
import { LARGEST_FILE_MB, MOST_VERTICES } from '@/lib/ingest/layers/raw-feature';
import { HARMLESS_MB, MOST_EXPANSION } from '@/lib/ingest/tables/files';
import { MOST_CELLS } from '@/lib/ingest/tables/workbook';
import { DEEPEST_JSON, MOST_VALUES } from '@/lib/json';
import { OPERATIONS } from '@/lib/operations/table';
import { MOST_AVOIDED_VERTICES, MOST_LOCATIONS } from '@/lib/routing/valhalla-config';
import { LARGEST_UPLOAD_MB, LONGEST_ROW, MOST_COLUMNS, MOST_ROWS } from '@/lib/spreadsheets/upload-limits';
import { ROOT } from '../support/machine';

const FACTS = { siteUrl: 'https://example.ca', apiUrl: 'https://api.example.ca', datasets: [] };
const source = (slug, language) =>
  docSource(
    DOC_PAGES.find((page) => page.slug === slug),
    language,
    FACTS,
  );

test.each(LANGUAGES)(
  'the manual in %s has a file for each page, every error, every command and every setting',
  (language) => {
    const files = readdirSync(join(ROOT, 'content/docs', language), { recursive: true }).filter((name) =>
      name.endsWith('.mdx'),
    );
    expect(files.sort()).toEqual(DOC_PAGES.map(({ slug }) => `${slug}.mdx`).sort());
    expect(
      sectionsOf(source('errors', language))
        .slice(1)
        .map(({ anchor }) => anchor),
    ).toEqual(Object.keys(ERROR_STATUS));

    const commandsOf = (path) => {
      const help = execFileSync(process.execPath, [join(ROOT, 'dist/cli.js'), ...path, '--help'], { encoding: 'utf8' });
      const names = [...(help.split('Commands:')[1] ?? '').matchAll(/^ {2}(?!help)([a-z]+)/gm)].map(([, name]) => name);
      return names.length === 0 || path.length > 1
        ? [path.join(' ')]
        : names.flatMap((name) => (path.length > 0 ? `${path} ${name}` : commandsOf([name])));
    };
    expect([...source('cli', language).matchAll(/`unmap ([a-z ]+)`/g)].map(([, name]) => name).sort()).toEqual(
      commandsOf([]).sort(),
    );
    for (const [, setting] of readFileSync(join(ROOT, 'lib/runtime/settings.ts'), 'utf8').matchAll(/^ {2}([A-Z_]+):/gm))
      expect(source('self-hosting', language)).toContain(`\`${setting}\``);
  },
);

test('the two languages have the same headings, tables and examples', () => {
  const shape = (text) => [
    sectionsOf(text).map(({ depth }) => depth),
    text.match(/^\|/gm)?.length,
    text.match(/^```/gm)?.length,
  ];
  for (const { slug } of DOC_PAGES) expect(shape(source(slug, 'fr')), slug).toEqual(shape(source(slug, 'en')));
});

test.each(LANGUAGES)('the limits that the manual states in %s are those of the code', (language) => {
  const stated = [...source('limits', language).matchAll(/^\|[^|]+\|([^|]+)/gm)].map(([, cell]) =>
    cell
      .replace(/(?<=\d)[,\s](?=\d{3})/g, '')
      .match(/\b\d+\b/g)
      ?.map(Number),
  );
  expect(stated).toEqual(
    expect.arrayContaining([
      [DEEPEST_JSON],
      [MOST_VALUES.counted, MOST_VALUES.unchecked],
      [LONGEST_QUERY],
      [MOST_LOCATIONS],
      [expect.any(Number), MOST_AVOIDED_VERTICES],
      [LARGEST_UPLOAD_MB, MOST_ROWS, MOST_COLUMNS, LONGEST_ROW],
      [MOST_EXPANSION, HARMLESS_MB],
      [MOST_CELLS],
      [LARGEST_FILE_MB, MOST_VERTICES],
      [MOST_EMBEDDED_RECORDS, OSM_BYTES_A_RECORD],
    ]),
  );
});

test('every sentence of the operations table has its French, and no French is left over', () => {
  const sentences = OPERATIONS.flatMap((operation) => [
    operation.title,
    operation.description,
    ...parametersOf(operation, exampleStreet([])).map(
      ({ name, schema }) => schema.description ?? `${operation.name} ${name}`,
    ),
  ]);
  expect(Object.keys(FRENCH_REFERENCE).sort()).toEqual([...new Set(sentences)].sort());
});

test('examples name the origin that each path is on', () => {
  expect(source('agents/webmcp', 'en')).toContain('curl https://example.ca/docs/routing.md');
  expect(source('api', 'fr')).toContain('"https://api.example.ca/geocode/search?');
});

test("social images' text is all in their fonts, so that none is fetched", () => {
  for (const [file, field] of [
    ['display.woff', 'title'],
    ['text.woff', 'description'],
  ]) {
    const font = create(readFileSync(join(ROOT, 'dist/site', file)));
    const text = SITE_PAGES.flatMap((page) => Object.values(page[field])).join('');
    expect([...text].filter((letter) => !font.hasGlyphForCodePoint(letter.codePointAt(0)))).toEqual([]);
  }
});

const hostile = fc
  .array(fc.constantFrom(...'\\`*_[](){}<>|&~#!$"\' \nab1', 'http://a.ca', 'www.a.ca', '&amp;', 'import ', 'é'), {
    minLength: 1,
    maxLength: 12,
  })
  .map((parts) => parts.join(''));

test("a dataset's name stays text in a page", () => {
  const check = (name) => {
    const { default: Content } = evaluateSync(table(['a'], [[escapeMarkdown(name)]]), {
      ...runtime,
      remarkPlugins: [remarkGfm],
    });
    const cell = /<td>(.*)<\/td>/s.exec(renderToStaticMarkup(createElement(Content)))[1];
    // An address may become a link, with the same text.
    expect(cell.replace(/<a href="http[^"]*">|<\/a>/g, '')).toBe(
      renderToStaticMarkup(name.replace(/\s+/g, ' ').trim()),
    );
  };
  fc.assert(fc.property(hostile, check), { seed: 8, numRuns: 200 });
});

test('a query stays text in a copied command', () => {
  const endpoint = { name: 'geocode_search', path: '/s', method: 'GET', names: { query: 'q' } };
  const lastArgument = (command) =>
    execFileSync('sh', ['-c', `curl() { for last; do :; done; printf %s "$last"; }; ${command}`], { encoding: 'utf8' });
  const check = (query) => {
    expect(new URL(lastArgument(restCommand(FACTS.apiUrl, endpoint, { query }))).searchParams.get('q')).toBe(query);
    expect(
      JSON.parse(lastArgument(a2aCommand(FACTS.apiUrl, endpoint, { query }))).params.message.parts[0].data.query,
    ).toBe(query);
  };
  fc.assert(fc.property(hostile, check), { seed: 8, numRuns: 60 });
});
