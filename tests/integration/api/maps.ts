import { get } from 'node:http';
import { validateStyleMin } from '@maplibre/maplibre-gl-style-spec';
import { expect, test } from 'vitest';
import { MODES, STYLES } from '@/lib/maps/palettes';
import { areasHolding, fetchTile, groundAt, tileAt } from '../../support/tiles';

const SAMPLETON = [-84.999, 54.001];
const propertiesOf = (features) => features.map(({ properties }) => properties);

export function mapsSuite(context) {
  test('the default data maps the whole country', async () => {
    const { app } = context;
    const { places, boundaries } = await fetchTile(app, '/tiles', [-75, 50], 3);
    expect(propertiesOf(places)).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ kind: 'locality', name: 'Ottawa', capital: 'yes' }),
        expect.objectContaining({ kind: 'locality', name: 'Iqaluit', name_indigenous: 'ᐃᖃᓗᐃᑦ' }),
        expect.objectContaining({ kind: 'region', 'name:fr': 'Terre-Neuve-et-Labrador' }),
      ]),
    );
    expect(new Set(propertiesOf(boundaries).map(({ kind }) => kind))).toEqual(new Set(['country', 'region']));
    const [regina, hudsonBay, lakeSuperior, halifax] = [
      [-104.6, 50.45],
      [-86, 59],
      [-87.5, 47.7],
      [-63.59, 44.645],
    ];
    for (const zoom of [0, 4, 5, 9, 14])
      expect(await Promise.all([regina, hudsonBay, lakeSuperior].map((point) => groundAt(app, point, zoom)))).toEqual([
        'earth',
        'ocean',
        'earth+lake',
      ]);
    expect(await groundAt(app, halifax, 12)).toBe('earth');
  });

  test('the sample town has every layer of the schema', async () => {
    const { app } = context;
    const tile = await fetchTile(app, '/tiles', SAMPLETON, 14);
    expect(Object.keys(tile)).toEqual(expect.arrayContaining(['earth', 'roads', 'buildings', 'places', 'pois']));
    expect(propertiesOf(tile.roads)).toContainEqual(
      expect.objectContaining({ kind: 'major_road', 'name:fr': 'rue Main' }),
    );
    const park = [-85.0046, 54.0027];
    expect(propertiesOf(areasHolding((await fetchTile(app, '/tiles', park, 13)).landuse, park))).toMatchObject([
      { kind: 'park' },
    ]);
    expect([await groundAt(app, [-85, 53.985], 12), await groundAt(app, [-84.998, 53.975], 12)]).toEqual([
      'earth+water',
      'earth',
    ]);
  });

  test('a tile is compressed for those who ask, revalidates, and is 204 when empty', async () => {
    const { app } = context;
    const path = `/tiles/${tileAt(SAMPLETON, 13).join('/')}`;
    const { headers } = await app.request(path);
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-type': 'application/vnd.mapbox-vector-tile',
      'cache-control': 'private, max-age=300',
      'access-control-allow-origin': '*',
      vary: expect.stringContaining('Accept-Encoding'),
    });
    // Next's route handlers cannot send compressed bytes.
    expect(headers.get('content-encoding')).toBe(app.server ? 'gzip' : null);
    const statusFor = async (held) => (await app.request(path, { headers: { 'if-none-match': held } })).status;
    const held = [headers.get('etag'), headers.get('etag').replace('W/', '"old", '), '*', '"old"'];
    expect(await Promise.all(held.map(statusFor))).toEqual([304, 304, 304, 200]);
    const plain = await new Promise((resolve) => get(`${app.url}${path}?key=${app.key}`, resolve));
    // A vector tile starts with a layer, which is field 3.
    expect([plain.headers['content-encoding'], Buffer.concat(await plain.toArray())[0]]).toEqual([undefined, 0x1a]);
    for (const empty of ['/tiles/10/600/300', '/layers/parks/14/0/0'])
      expect((await app.request(empty)).status).toBe(204);
  });

  test.each([
    ['/tiles/15/0/0', 400, /z must be .* 0 to 14/],
    ['/tiles/2/4/0', 400, /x must be from 0 to 3/],
    ['/tiles/2/1/1.pbf', 400, /y must be a whole number/],
    ['/layers/nope/1/0/0', 404, /unknown layer "nope"/],
    ['/styles/nope.json', 404, /the styles are base, muted/],
    ['/styles/base.json?mode=sepia', 400, /mode must be one of light, dark/],
    ['/styles/base.json?overlays=nope', 400, /unknown layer "nope"/],
    ['/fonts/Comic/0-255.pbf', 404, /no such file/],
    ['/sprites/..%2F..%2Fprojections.json', 404, /no such file/],
  ])('%s is refused', async (path, status, message) => {
    expect(await context.app.request(path)).toMatchObject({ status, body: { error: expect.stringMatching(message) } });
  });

  test('tiles and styles need a key', async () => {
    for (const path of ['/tiles/0/0/0', '/layers/provinces/0/0/0', '/styles/base.json'])
      expect((await context.app.request(path, { key: null })).status).toBe(401);
  });

  test.each(STYLES.flatMap((style) => MODES.map((mode) => [style, mode])))(
    'the %s style, %s, is valid and all that it names answers',
    async (name, mode) => {
      const { app } = context;
      const style = await app.get(`/styles/${name}.json`, { mode, lang: 'fr-CA', overlays: 'parks,provinces' });
      expect(validateStyleMin(style)).toEqual([]);
      const ids = style.layers.map(({ id }) => id);
      const lastRoad = style.layers.findLastIndex(({ id, type }) => id.startsWith('roads') && type === 'line');
      expect(ids.indexOf('overlay_parks_fill')).toBeGreaterThan(lastRoad);
      expect(ids.indexOf('overlay_provinces_line')).toBeLessThan(
        style.layers.findIndex(({ type }) => type === 'symbol'),
      );

      const fonts = [...new Set(JSON.stringify(style.layers).match(/Noto [\w ]+/g))];
      const urls = [
        ...Object.values(style.sources).map(({ tiles }) =>
          tiles[0].replace('{z}/{x}/{y}', tileAt([-85.0046, 54.0027], 12).join('/')),
        ),
        ...['.json', '.png', '@2x.json', '@2x.png'].map((ending) => style.sprite + ending),
        ...fonts.flatMap((font) =>
          ['0-255', '5120-5375'].map((range) => style.glyphs.replace('{fontstack}', font).replace('{range}', range)),
        ),
      ];
      for (const url of urls) {
        const response = await fetch(url);
        expect(
          [url.startsWith(app.url), response.status, (await response.arrayBuffer()).byteLength > 100],
          url,
        ).toEqual([true, 200, true]);
      }
      const colours = style.layers.flatMap(({ id, paint }) =>
        id.startsWith('overlay') ? [] : (JSON.stringify(paint ?? {}).match(/#\w{6}/g) ?? []),
      );
      expect(colours.every((colour) => /#(..)\1\1/.test(colour))).toBe(name === 'muted');
    },
  );
}
