// The Canadian Geographical Names Database, in English or French. A feature has one row for each of its names.
import { type LocalityKind, newPlace, type Place } from '@/lib/address/place';
import { parseRegion } from '@/lib/address/region';
import { fold } from '@/lib/address/words';
import { append, minBy, unique } from '@/lib/collections';
import type { Point } from '@/lib/geo/point';
import type { DataRecord } from '@/lib/ingest/records';
import { cellFor, cellLike, columnsLike } from '@/lib/ingest/tables/columns';
import type { Table } from '@/lib/ingest/tables/table';
import { pointTableScore } from './point-table';
import { pointReader, type ReadContext, type Reader } from './reader';

/** By the generic term, or the concise code that follows it. The first match counts. */
const KINDS: [RegExp, LocalityKind | { category: string } | 'left out'][] = [
  [/^(?:province|territory|territoire)\|/, 'left out'],
  [/^(?:neighbourhood|urban community|borough|quartier|arrondissement|secteur|communaute urbaine)\|/, 'part'],
  [/^(?:city|town|village|ville|cite|municipality|municipalite)\||\|(?:city|town|vilg)\|/, 'town'],
  [
    /^(?:[\w ]*(?:hamlet|hameau|settlement|locality|localite|community|communaute)|indian reserve|reserve indienne)\||\|(?:ham|unp|mun2|ir)\||\|(?:populated place|lieu habite)$/,
    'settlement',
  ],
  [/^[\w ]*\b(?:park|parc)\b|\|park\|/, { category: 'recreation.park' }],
  [/^(?:islands?|iles?|ilot)\||\|isl\|/, { category: 'nature.island' }],
  [/^(?:mount|mountains?|peak|hills?|mont|montagne|pic|colline)\||\|mtn\|/, { category: 'nature.peak' }],
  [/^(?:beach|plage)\|/, { category: 'recreation.beach' }],
  [
    /^(?:lakes?|ponds?|river|brook|creek|bay|cove|harbour|lacs?|etang|riviere|ruisseau|baie|anse)\||\|(?:lake|riv|bay|sea)\|/,
    { category: 'nature.water' },
  ],
];

/** For releases without the ISO code. */
const LANGUAGES: [RegExp, string][] = [
  [/^(?:english|anglais)/, 'en'],
  [/^(?:french|francais)/, 'fr'],
  [/inuinnaqtun/, 'ikt'],
  [/inuktitut|inuttitut/, 'iu'],
  [/\bcr(?:ee|i)\b/, 'cr'],
  [/ojibw/, 'oj'],
  [/gwich/, 'gwi'],
  [/tlingit/, 'tli'],
  [/northern tutchone|tutchone du nord/, 'ttm'],
  [/southern tutchone|tutchone du sud/, 'tce'],
  [/kaska/, 'kkz'],
  [/innu|montagnais/, 'moe'],
  [/mi.?kmaq|micmac/, 'mic'],
  [/chipewyan|dene suline/, 'chp'],
  [/south slavey|esclave du sud/, 'xsl'],
  [/dogrib|tlicho/, 'dgr'],
];

interface Name {
  id: string;
  text: string;
  language: string | undefined;
  syllabics: string;
  point: Point;
  cells: string[];
}

export function cgndbScore(header: string[]): number {
  const hasOwnColumn = columnsLike(header, /cgndb|bdtc|^genericterm$|^termegenerique$/).length > 0;
  return hasOwnColumn && pointTableScore(header) > 0 ? 4 : 0;
}

function languageTag(code: string, name: string): string | undefined {
  // The canonical form of "iku" is "iu".
  if (/^[a-z]{2,3}$/i.test(code) && !/^(?:und|mis|mul|zxx)$/i.test(code)) return Intl.getCanonicalLocales(code)[0];
  return LANGUAGES.find(([pattern]) => pattern.test(fold(name)))?.[1];
}

function namesOf(all: Name[]): Pick<Place, 'names' | 'aliases'> {
  const names: Record<string, string> = {};
  for (const { text, language, syllabics } of all) {
    if (syllabics) names[language ?? 'iu'] ??= syllabics;
    if (language) names[syllabics ? `${language}-Latn` : language] ??= text;
  }
  const aliases = unique(all.flatMap(({ text, syllabics }) => [text, syllabics])).filter(Boolean);
  return { names: Object.keys(names).length > 0 ? names : null, aliases: aliases.length > 1 ? aliases : null };
}

async function* read(table: Table, context: ReadContext): AsyncGenerator<DataRecord[]> {
  const { header } = table;
  const like = (pattern: RegExp): ((cells: string[]) => string) => cellLike(header, pattern);
  const [id, text, feature, province] = [
    like(/cgndb|bdtc/),
    cellFor(header, 'name'),
    like(/featureid$|^id.*(?:entite|toponym)/),
    cellFor(header, 'region'),
  ];
  const [code, language, syllabics, scale] = [
    like(/iso/),
    like(/^langu(?:age|e)$/),
    like(/syllabi/),
    like(/scale|echelle/),
  ];
  const kindCells = [
    like(/^genericterm$|^termegenerique$/),
    like(/concis/),
    like(/^genericcategory$|^categoriegenerique$/),
  ];
  const pointOf = pointReader(table.name, cellFor(header, 'lng'), cellFor(header, 'lat'), context);

  const features = new Map<string, Name[]>();
  for await (const rows of table.rows()) {
    for (const row of rows) {
      const { cells } = row;
      const point = text(cells) ? pointOf(row) : void context.skip('no name', `${table.name}, row ${row.number}`);
      if (!point) continue;
      const own = id(cells) || `${fold(text(cells))}@${point}`;
      const name = {
        id: own,
        text: text(cells),
        language: languageTag(code(cells), language(cells)),
        syllabics: syllabics(cells),
        point,
        cells,
      };
      append(features, feature(cells) || own, name);
    }
  }

  for (const all of features.values()) {
    const main = minBy(all, (name) => ['en', undefined, 'fr'].toReversed().indexOf(name.language) * -1);
    const description = fold(kindCells.map((cell) => cell(main?.cells ?? [])).join('|'));
    const kind = KINDS.find(([pattern]) => pattern.test(description))?.[1] ?? { category: 'nature.landform' };
    if (!main || kind === 'left out') continue;
    const place = newPlace({
      layer: typeof kind === 'string' ? 'locality' : 'poi',
      source: 'nrcan_cgndb',
      sourceId: main.id,
      name: main.text,
      ...namesOf(all),
      category: typeof kind === 'string' ? kind : kind.category,
      lng: main.point[0],
      lat: main.point[1],
      // The smallest map that names it is the only clue to its size.
      radius: Math.round(Math.min(20_000, (Number(scale(main.cells).replace(/\D/g, '')) || 250_000) / 2_000)),
      region: parseRegion(province(main.cells)) ?? null,
    });
    yield [{ kind: 'place', place }];
  }
}

export function cgndbReader(table: Table): Reader {
  return { source: 'nrcan_cgndb', read: (context) => read(table, context) };
}
