import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import booleanPointInPolygon from '@turf/boolean-point-in-polygon';
import { read } from 'shapefile';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { boxOf } from '@/lib/geo/box';
import { between } from '@/lib/geo/point';
import { DATABASES, TestDeployment } from '../support/deployment';
import { hasSharedData, SHARED_DATA, seededRandom } from '../support/machine';

const FOLDER = join(SHARED_DATA, 'layers');
const LAYERS = [
  ['federal_electoral_districts_2013.geojson', 'ENNAME', 4_000, ['CA']],
  ['provinces_statcan.geojson', 'PRENAME', 1_500, ['CA']],
  ['calgary_communities.geojson', 'NAME', 1_200, ['CA-AB']],
  ['calgary_wards_shp', 'label', 1_200, ['CA-AB']],
  ['montreal_quartiers.geojson', 'nom_qr', 1_200, ['CA-QC']],
  ['nb_electoral_districts_2024.geojson', 'PED_Names_', 1_200, ['CA-NB']],
  ['vancouver_local_areas.geojson', 'name', 1_200, ['CA-BC']],
];

describe.skipIf(!hasSharedData)('the real layers', () => {
  let app;
  beforeAll(async () => {
    app = await TestDeployment.create(DATABASES.at(-1));
    await app.start();
  });
  afterAll(() => app.stop());

  test('none is left out of this suite', () => {
    expect(readdirSync(FOLDER).sort()).toEqual(LAYERS.map(([file]) => file).sort());
  });

  test.each(LAYERS)('identify on %s agrees with Turf', async (file, field, count, jurisdiction) => {
    const [path, id] = [join(FOLDER, file), file.replace(/\..*/, '')];
    await app.unmap('layer', 'add', path, '--id', id, '--name-field', field, '--licence', 'Open');
    expect((await app.get(`/layers/${id}`)).jurisdiction).toEqual(jurisdiction);
    const { features } = file.endsWith('.geojson')
      ? JSON.parse(readFileSync(path, 'utf8'))
      : await read(join(path, 'calgary_wards.shp'));
    const ringsOf = ({ geometry: { type, coordinates } }) => (type === 'Polygon' ? coordinates : coordinates.flat());
    for (const each of features) each.bbox = boxOf(ringsOf(each).flat());

    const random = seededRandom(count);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const draw = (n) => {
      const chosen = pick(features);
      const [west, south, east, north] = chosen.bbox;
      if (n % 2) return [west + random() * (east - west), south + random() * (north - south)];
      // From a millimetre to a hundred metres from an edge.
      const ring = pick(ringsOf(chosen));
      const edge = Math.floor(random() * (ring.length - 1));
      const reach = 10 ** (-8 + random() * 5);
      return between(ring[edge], ring[edge + 1], random()).map((degrees) => degrees + (random() - 0.5) * 2 * reach);
    };
    let [asked, hits] = [0, 0];
    for (let n = 0; asked < count; n++) {
      const point = draw(n);
      const { status, body } = await app.request('/identify', { params: { at: point, layers: id } });
      if (status === 422) continue;
      const expected = features
        .filter((each) => booleanPointInPolygon(point, each))
        .map(({ properties }) => properties[field].replaceAll('\0', '').trim());
      expect(body.results.map(({ name }) => name).sort(), String(point)).toEqual(expected.sort());
      asked++;
      hits += expected.length;
    }
    expect(hits).toBeGreaterThan(count / 3);
  });
});
