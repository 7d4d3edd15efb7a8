import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { PALETTES } from '@/lib/maps/palettes';
import { DATABASES, TestDeployment } from '../support/deployment';
import { findChromium, hasSharedData, SHARED_DATA } from '../support/machine';
import { openMapPage } from '../support/map-page';
import { groundAt, tileAt } from '../support/tiles';

const SEA = {
  'English Bay': [-123.16, 49.285],
  'Coal Harbour': [-123.128, 49.2935],
  'False Creek': [-123.1085, 49.2735],
  'First Narrows': [-123.1395, 49.3145],
  'off Wreck Beach': [-123.275, 49.26],
  'off Jericho': [-123.2, 49.279],
};
const LAND = {
  Gastown: [-123.1089, 49.2834],
  'Canada Place Way': [-123.1165, 49.288],
  'Stanley Park': [-123.145, 49.305],
  'Kits Point': [-123.149, 49.276],
  'Granville Island': [-123.1345, 49.271],
  UBC: [-123.25, 49.265],
  Lonsdale: [-123.075, 49.315],
};

describe.skipIf(!findChromium() || !hasSharedData)('maps of the real extracts, in Chromium', () => {
  let app;
  let map;
  const show = (style, ...view) => map.show(`${app.url}/styles/${style}&key=${app.key}`, ...view);
  const labels = async () => (await map.drawn()).map(({ label }) => label);

  beforeAll(async () => {
    app = await TestDeployment.create(DATABASES.at(-1));
    await app.unmap(
      'import',
      ...['vancouver', 'montreal', 'iqaluit'].map((name) => join(SHARED_DATA, 'osm', `${name}.osm.pbf`)),
    );
    await app.unmap(
      'layer',
      'add',
      join(SHARED_DATA, 'layers/vancouver_local_areas.geojson'),
      '--id',
      'areas',
      '--licence',
      'OGL-Vancouver',
    );
    await app.start();
    map = await openMapPage(app.url);
  });
  afterEach(() => expect(map.problems).toEqual([]));
  afterAll(async () => {
    await map?.close();
    await app.stop();
  });

  test.each([[10], [12], [14]])("sea and land are right along Vancouver's shore at zoom %i", async (zoom) => {
    for (const [places, kind] of [
      [SEA, 'ocean'],
      [LAND, 'earth'],
    ])
      for (const [name, point] of Object.entries(places)) expect(await groundAt(app, point, zoom), name).toBe(kind);
  });

  test('every tile around the imported coasts is drawn, at every zoom', async () => {
    for (const point of [
      [-123.13, 49.28],
      [-68.52, 63.74],
      [-73.55, 45.5],
    ])
      for (let zoom = 0; zoom <= 14; zoom++) {
        const [z, x, y] = tileAt(point, zoom);
        const around = z < 4 ? [0] : [-2, -1, 0, 1, 2];
        for (const path of around.flatMap((dx) => around.map((dy) => `/tiles/${z}/${x + dx}/${y + dy}`)))
          expect((await app.request(path)).status, path).toBe(200);
      }
  });

  test('Vancouver is drawn, from the country down to its buildings', async () => {
    await show('base.json?', [-110, 55], 3);
    expect(await labels()).toEqual(
      expect.arrayContaining(['Edmonton', 'SASKATCHEWAN'].map((name) => expect.stringMatching(new RegExp(name, 'i')))),
    );
    await show('base.json?', [-123.13, 49.28], 12);
    expect(await map.colourAt([-123.17, 49.3])).toBe(PALETTES.base.light.water);
    expect(await labels()).toEqual(expect.arrayContaining(['Vancouver', 'English Bay']));
    await show('base.json?mode=dark', [-123.118, 49.285], 16);
    expect((await map.drawn()).map(({ layer }) => layer)).toEqual(
      expect.arrayContaining(['buildings', 'roads_major', 'roads_labels_major', 'pois']),
    );
  });

  test('Montréal is drawn in French', async () => {
    await show('base.json?lang=fr', [-73.567, 45.506], 15);
    expect(await labels()).toContainEqual(expect.stringMatching(/^Boulevard René-Lévesque/));
    await show('base.json?lang=fr', [-68, 50], 4);
    expect(await labels()).toEqual(expect.arrayContaining(['Montréal', 'Terre-Neuve-et-Labrador']));
  });

  test.each([
    ['en', 'Iqaluit\nᐃᖃᓗᐃᑦ'],
    ['fr', 'Iqaluit\nᐃᖃᓗᐃᑦ'],
    ['iu', 'ᐃᖃᓗᐃᑦ\nIqaluit'],
  ])('Iqaluit has its syllabics in %s', async (lang, label) => {
    await show(`muted.json?lang=${lang}`, [-68.517, 63.747], 12);
    expect(await labels()).toContain(label);
    const glyphs = await map.page.evaluate(async () => {
      const found = await window.map.style.glyphManager.getGlyphs({
        'Noto Sans Regular': { default: ['ᐃ', 'ᖃ', 'ᓗ', 'ᑦ'] },
      });
      return Object.values(found['Noto Sans Regular'].default).map(({ bitmap }) => Math.max(...bitmap.data) > 192);
    });
    expect(glyphs).toEqual([true, true, true, true]);
    expect(map.requests).toContain(`${app.url}/fonts/Noto%20Sans%20Regular/5120-5375.pbf`);
  });

  test('an overlay is drawn, with its credit', async () => {
    await show('outdoor.json?overlays=areas', [-123.13, 49.26], 12);
    expect(await map.drawn([-123.16, 49.265])).toContainEqual(
      expect.objectContaining({ layer: 'overlay_areas_fill', name: 'Kitsilano' }),
    );
    expect(await map.page.textContent('.maplibregl-ctrl-attrib')).toMatch(/OGL-Vancouver.*OpenStreetMap contributors/);
  });
});
