import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DATABASES, TestDeployment } from '../support/deployment';
import { fileOf, zipOf } from '../support/files';
import { hasSharedData, SHARED_DATA, temporaryFolder } from '../support/machine';
import { oneStreet, saved } from '../support/towns';

// Made-up rows in the official layouts.
const NAR = {
  'Addresses/Address_24_part_1.csv': `LOC_GUID,ADDR_GUID,APT_NO_LABEL,CIVIC_NO,CIVIC_NO_SUFFIX,OFFICIAL_STREET_NAME,OFFICIAL_STREET_TYPE,OFFICIAL_STREET_DIR,PROV_CODE,CSD_ENG_NAME,CSD_FRE_NAME,MAIL_STREET_NAME,MAIL_STREET_TYPE,MAIL_STREET_DIR,MAIL_MUN_NAME,MAIL_PROV_ABVN,MAIL_POSTAL_CODE,BG_X,BG_Y
l1,a1,101,2000,,d'Iberville,RUE,,24,Montreal,Montréal,D'IBERVILLE,RUE,,MONTREAL,QC,H2K3B9,,
l1,a2,102,2000,,d'Iberville,RUE,,24,Montreal,Montréal,D'IBERVILLE,RUE,,MONTREAL,QC,H2K3B9,,
l2,a3,,12,½,René-Lévesque,BOUL,O,24,Montreal,Montréal,DORCHESTER,BOUL,O,MONTREAL,QC,H2Z1Z3,,
l9,a4,,1,,Perdue,RUE,,24,Montreal,Montréal,,,,,QC,,,`,
  'Locations/Location_24.csv': `LOC_GUID,CSD_CODE,BG_LATITUDE,BG_LONGITUDE,BF_REPPOINT_LATITUDE,BF_REPPOINT_LONGITUDE
l1,2466023,45.531,-73.551,45.5,-73.5
l2,2466023,,,45.508,-73.562`,
  'Addresses/Address_47.csv': `LOC_GUID,ADDR_GUID,APT_NO_LABEL,CIVIC_NO,CIVIC_NO_SUFFIX,OFFICIAL_STREET_NAME,OFFICIAL_STREET_TYPE,OFFICIAL_STREET_DIR,PROV_CODE,CSD_ENG_NAME,CSD_FRE_NAME,MAIL_MUN_NAME,MAIL_POSTAL_CODE
l3,a5,,10,,Wascana,ST,,47,Regina,Regina,REGINA,S4T4J1
l4,a6,,7,,Grid,RD,,47,Imaginary No. 999,Imaginary No. 999,FICTION SIDING,S0G0A0`,
  'Locations/Location_47.csv': `LOC_GUID,BG_LATITUDE,BG_LONGITUDE,BF_REPPOINT_LATITUDE,BF_REPPOINT_LONGITUDE
l3,,,50.4509,-104.5986
l4,50.9,-105.2,,`,
  'README.txt': 'About this release.',
};
const OPENADDRESSES =
  'LON,LAT,NUMBER,STREET,UNIT,CITY,DISTRICT,REGION,POSTCODE,ID,HASH\n-63.58,44.65,5151,GEORGE ST,,HALIFAX,,,B3J 1M5,,abc123\n';
const CGNDB_FRENCH = `ID BDTC;Nom géographique;Langue;Forme syllabique;Terme générique;Catégorie générique;Code concis;ID de l'entité toponymique;Latitude;Longitude;Province - Territoire
ZZAAA;Lac Imaginaire;Français;;Lac;Entité hydrographique;LAC;f1;63,9;-68,9;Nunavut
ZZAAB;Tasiq Takunnguaq;Inuktitut;ᑕᓯᖅ ᑕᑯᙳᐊᖅ;Lac;Entité hydrographique;LAC;f1;63,9;-68,9;Nunavut
ZZAAC;Iqaluit;Inuktitut;ᐃᖃᓗᐃᑦ;Ville;Lieu habité;VIL;f2;63,749;-68,522;Nunavut`;

describe.each(DATABASES)('official sources, on the %s database', (database) => {
  let app;
  const regina = oneStreet([-104.6, 50.45], 'Wascana Street');
  const first = async (query, params) => (await app.search(query, params))[0];
  const fails = async (...args) => (({ code, stderr }) => code === 1 && stderr)(await app.launch(args).done);

  beforeAll(async () => {
    app = await TestDeployment.create(database);
    await app.start();
    const files = [
      zipOf('202606.zip', NAR),
      fileOf('halifax.csv.gz', gzipSync(OPENADDRESSES)),
      fileOf('toponymes.csv', Buffer.from(`\ufeff${CGNDB_FRENCH}`, 'utf16le')),
    ];
    app.imported = await app.unmap('import', saved(regina, 'regina'), ...files);
  });
  afterAll(() => app.stop());

  test('the address register is joined to its locations, and what cannot be is counted', async () => {
    expect(app.imported).toMatch(
      /Imported 202606: .*5 addresses.*\n {2}Left out 1 row with no point in the location files \(first: .*row 5\)/,
    );
    expect(await first("102-2000 rue d'Iberville, Montréal H2K 3B9")).toMatchObject({
      name: "2000 Rue d'Iberville, Montréal",
      match_type: 'exact',
      source: 'statcan_nar',
      source_id: 'a2',
      lng: -73.551,
    });
    expect(await app.search("2000 rue d'Iberville")).toMatchObject([
      { address: expect.not.objectContaining({ unit: expect.anything() }) },
    ]);
    expect(await first('12 1/2 boul Dorchester O')).toMatchObject({
      name: '12 1/2 Boulevard René-Lévesque Ouest, Montréal',
      uncertainty_m: 120,
    });
    expect(await first('7 Grid Rd, Fiction Siding SK')).toMatchObject({
      name: '7 Grid Road, Imaginary No. 999',
      match_type: 'exact',
    });
  });

  test('one address from two sources is one result, with the better point and the known postal code', async () => {
    const [lng, lat] = regina.point([100, 15]);
    expect(await app.search('10 Wascana St, Regina')).toMatchObject([{ lng, lat, address: { postcode: 'S4T 4J1' } }]);
  });

  test('OpenAddresses, and the French names file with its syllabics', async () => {
    expect(await first('5151 George Street Halifax')).toMatchObject({
      name: '5151 George St, Halifax',
      source: 'openaddresses',
      address: { region: 'NS' },
    });
    expect(await app.search('ᑕᓯᖅ ᑕᑯᙳᐊᖅ')).toMatchObject([
      { name: 'Lac Imaginaire', category: 'nature.water', names: { iu: 'ᑕᓯᖅ ᑕᑯᙳᐊᖅ', 'iu-Latn': 'Tasiq Takunnguaq' } },
    ]);
    expect(await app.search('Frobisher Bay')).toMatchObject([{ name: 'Iqaluit', source: 'nrcan_cgndb', lat: 63.749 }]);
  });

  test('the register imports from loose files, and says what is missing from half of it', async () => {
    const folder = temporaryFolder();
    const [addresses, locations] = Object.entries(NAR).map(([name, text]) => fileOf(name, text, folder));
    expect(await fails('import', addresses)).toMatch(/needs its Address and Location files together/);
    expect(await app.unmap('import', addresses, locations)).toMatch(/^Imported nar: .*3 addresses/);
    expect(await app.search("2000 rue d'Iberville")).toHaveLength(1);
  });

  test.each([
    ['Name,Latitude,Longitude\nA,-114.06,51.04', /wrong way round \(first: bad\.csv, row 2\)/],
    ['Name,X,Y\nA,706000,5658000', /not decimal degrees/],
    ['Name,Colour\nA,red', /needs a header with latitude, longitude/],
    ['Name,Lat,Lon\n"A,51,-114\nB,51,-114', /row 2: a quotation mark/],
    ['Name,Lat,Lon\nA,51,-114\nB, Inc.,51,-114', /row 3: it has more cells/],
  ])('the table %j is refused with its cause', async (text, cause) => {
    expect(await fails('import', fileOf('bad.csv', text))).toMatch(cause);
  });

  test('--city places the records that name no city, and no others', async () => {
    const rows = 'Address,City,Lat,Lon\n1 Unnamed Rd,,49.9,-97.2\n2 Named Rd,Winnipeg,49.91,-97.2';
    await app.unmap('import', fileOf('given.csv', rows), '--city', 'Headingley');
    expect([(await first('1 Unnamed Rd')).address.city, (await first('2 Named Rd')).address.city]).toEqual([
      'Headingley',
      'Winnipeg',
    ]);
  });

  test('a zip that is cut off is refused', async () => {
    expect(await fails('import', fileOf('cut.zip', readFileSync(zipOf('whole.zip', NAR)).subarray(0, 600)))).toMatch(
      /cut off or damaged/,
    );
  });

  test('sources are listed, published without a key, and removed', async () => {
    await app.unmap(
      'import',
      fileOf('depots.csv', 'Nom;Adresse;Lat;Lon\nDépôt Nord;9 rue Fictive;46,8;-71,2'),
      '--licence',
      'CC0',
    );
    expect(await app.unmap('sources')).toMatch(/^depots +csv +QC .* CC0$/m);
    const coverage = async () => (await app.request('/coverage.json', { key: null })).body.datasets;
    expect(await coverage()).toContainEqual(
      expect.objectContaining({ name: '202606', provinces: ['QC', 'SK'], licence: 'Statistics Canada Open Licence' }),
    );
    expect(await first('depot nord')).toMatchObject({ address: { street: 'rue Fictive', city: 'Québec' } });

    await app.unmap('sources', 'remove', 'depots');
    expect(await app.search('depot nord', { layers: 'poi' })).toEqual([]);
    expect((await coverage()).map(({ name }) => name)).not.toContain('depots');
    expect(await fails('sources', 'remove', 'depots')).toMatch(/No imported dataset is named/);
  });

  test.skipIf(!hasSharedData)('the real Yellowknife, Yukon, Nunavut, Calgary and GeoNames files', async () => {
    const files = [
      'addresses/ODA_NT_v1.csv',
      'addresses/calgary_community_services.csv',
      'names/cgn_yt_csv_eng.csv',
      'names/snap_nunavut_places.csv',
      'names/geonames_cities500_CA.txt',
      'names/geonames_postal_CA.txt',
    ];
    await app.unmap('import', ...files.map((file) => join(SHARED_DATA, file)));
    expect(await first('43A Otto Dr, Yellowknife')).toMatchObject({
      lng: -114.34198,
      lat: 62.47255,
      source: 'statcan_oda',
      address: { city: 'Yellowknife' },
    });
    expect(await first('Kluane Lake')).toMatchObject({ source_id: 'KADKD' });
    expect(await app.search('ᐊᕐᕕᐊᑦ')).toMatchObject([{ name: 'Arviat', layer: 'locality' }]);
    expect(await first('130 9th Avenue Southeast, Calgary')).toMatchObject({
      layer: 'address',
      lng: -114.0611237,
      match_type: 'exact',
    });
    expect((await app.search('Moose Jaw')).filter(({ name }) => name === 'Moose Jaw')).toHaveLength(1);
  });
});
