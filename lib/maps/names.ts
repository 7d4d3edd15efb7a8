import type { ExpressionSpecification } from '@maplibre/maplibre-gl-style-spec';
import { setOf } from '@/lib/address/vocabulary/table';
import type { Properties } from './cells';

/** The language tags of First Nations, Inuit and Métis languages. */
const INDIGENOUS_LANGUAGES = setOf(`
  iu ike ikt cr crj crk crl crm csw cwd atj moe nsk crg oj ojb ojc ojg ojs ojw otw alq mic pqm abe umu bla
  moh cay one ono see tus wdt wyn dak sto asb chp den scs xsl dgr gwi haa kkz tce ttm tli tht tgx bea sek srs
  crx caf clc bcr hai hdn hax tsi ncg git has hei kwk nuk dtd blc coo sec squ hur str lil thp shs oka kut
`);
const SYLLABICS = /\p{Script=Canadian_Aboriginal}/u;

interface Names {
  name: string;
  names: Record<string, string> | null;
}

/** A name as tiles carry it: `name`, `name:<tag>` for each translation, and `name_indigenous`. */
export function nameProperties({ name, names }: Names): Properties {
  if (!names) return { name };
  const entries = Object.entries(names);
  const [, indigenous] =
    entries.find(([, text]) => SYLLABICS.test(text)) ??
    entries.find(([tag, text]) => text !== name && INDIGENOUS_LANGUAGES.has(tag.split('-')[0] ?? '')) ??
    [];
  return {
    name,
    ...Object.fromEntries(entries.map(([tag, text]) => [`name:${tag}`, text])),
    name_indigenous: indigenous,
  };
}

const firstOf = (keys: string[]): ExpressionSpecification[] => keys.map((key) => ['get', key]);

/** A label in a language, with any Indigenous name under it. */
export function labelText(language: string | undefined): ExpressionSpecification {
  const tags = language ? [language, language.replace(/-.*/, '').toLowerCase()] : [];
  const main: ExpressionSpecification = [
    'to-string',
    ['coalesce', ...firstOf([...new Set(tags.map((tag) => `name:${tag}`)), 'name']), ''],
  ];
  // Tiles from a PMTiles file have only the tags.
  const indigenous: ExpressionSpecification = [
    'to-string',
    ['coalesce', ...firstOf(['name_indigenous', 'name:iu', 'name:cr', 'name:oj']), ''],
  ];
  // When the Indigenous name is the main one, the map's usual name goes under it.
  const under: ExpressionSpecification = ['case', ['==', indigenous, main], ['to-string', ['get', 'name']], indigenous];
  return [
    'let',
    'main',
    main,
    'under',
    under,
    [
      'case',
      ['in', ['var', 'under'], ['var', 'main']],
      ['var', 'main'],
      ['concat', ['var', 'main'], '\n', ['var', 'under']],
    ],
  ];
}
