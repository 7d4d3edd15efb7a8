// Makes everything that a map needs besides the imported data, so that no request goes to another host.
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { defaultDataSchema } from '@/lib/ingest/default-data';
import { buildCountryPicture } from './map-assets/country-picture';
import { buildDefaultMap } from './map-assets/default-map';
import { buildGlyphs } from './map-assets/glyphs';
import { buildSprites } from './map-assets/sprites';

const FOLDER = 'dist/map-assets';

rmSync(FOLDER, { recursive: true, force: true });
const sprites = buildSprites(`${FOLDER}/sprites`);
buildGlyphs(`${FOLDER}/fonts`);
cpSync('node_modules/@fontsource/noto-sans/LICENSE', `${FOLDER}/fonts/OFL.txt`);
for (const name of ['dist/maplibre-gl.mjs', 'dist/maplibre-gl-worker.mjs', 'dist/maplibre-gl.css', 'LICENSE.txt'])
  cpSync(`node_modules/maplibre-gl/${name}`, `${FOLDER}/maplibre/${name.replace('dist/', '')}`);
const { border, provinces, places } = defaultDataSchema.parse(
  JSON.parse(readFileSync('dist/default-data.json', 'utf8')),
);
buildDefaultMap('dist/default-map.bin', border);
// For the site's home page and social images.
cpSync('node_modules/@fontsource/overpass/files/overpass-latin-700-normal.woff', 'dist/site/display.woff');
cpSync('node_modules/@fontsource/noto-sans/files/noto-sans-latin-400-normal.woff', 'dist/site/text.woff');
buildCountryPicture(
  'dist/site/canada.svg',
  provinces.flatMap(({ polygons }) => polygons),
  places,
);
await sprites;
