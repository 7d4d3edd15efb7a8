import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { PROVINCE_CODES, PROVINCES } from '@/lib/geo/provinces';
import { seededRandom } from '../../support/machine';

const ADDRESS_HEADER =
  'LOC_GUID,ADDR_GUID,APT_NO_LABEL,CIVIC_NO,CIVIC_NO_SUFFIX,OFFICIAL_STREET_NAME,OFFICIAL_STREET_TYPE,OFFICIAL_STREET_DIR,PROV_CODE,CSD_ENG_NAME,CSD_FRE_NAME,CSD_TYPE_ENG_CODE,CSD_TYPE_FRE_CODE,MAIL_STREET_NAME,MAIL_STREET_TYPE,MAIL_STREET_DIR,MAIL_MUN_NAME,MAIL_PROV_ABVN,MAIL_POSTAL_CODE,BG_DLS_LSD,BG_DLS_QTR,BG_DLS_SCTN,BG_DLS_TWNSHP,BG_DLS_RNG,BG_DLS_MRD,BG_X,BG_Y,BF_REPPOINT_X,BF_REPPOINT_Y,BU_N_CIVIC_ADD,BU_USE';
const LOCATION_HEADER =
  'LOC_GUID,CSD_CODE,FED_CODE,FED_ENG_NAME,FED_FRE_NAME,ER_CODE,ER_ENG_NAME,ER_FRE_NAME,BG_LATITUDE,BG_LONGITUDE,BF_REPPOINT_LATITUDE,BF_REPPOINT_LONGITUDE';
const TYPE_CODES = {
  Street: 'ST',
  Avenue: 'AVE',
  Road: 'RD',
  Drive: 'DR',
  Crescent: 'CRES',
  Court: 'CRT',
  Place: 'PL',
  avenue: 'AV',
  chemin: 'CH',
  boulevard: 'BOUL',
};
const ROWS_PER_PART = 1_000_000;

/** Writes a National Address Register release, unzipped. The register's rows are in no order of place, so nor are these. */
export function writeRegister({ towns, streetsOf }, folder) {
  const random = seededRandom(1);
  const hex = () =>
    Math.floor(2 ** 32 * (1 + random()))
      .toString(16)
      .slice(1);
  const guid = () => {
    const middle = hex() + hex();
    return `${hex()}-${middle.slice(0, 4)}-${middle.slice(4, 8)}-${middle.slice(8, 12)}-${middle.slice(12)}${hex()}`;
  };
  for (const name of ['Addresses', 'Locations']) mkdirSync(join(folder, name), { recursive: true });
  let total = 0;
  for (const code of PROVINCE_CODES) {
    const province = PROVINCES[code].statcanCode;
    const buildings = towns
      .filter(({ region }) => region === code)
      .flatMap((town) =>
        [...streetsOf(town)].flatMap((street) =>
          street.buildings.map((building) => Object.assign(building, { town, street })),
        ),
      );
    for (let at = buildings.length - 1; at > 0; at--) {
      const other = Math.floor(random() * (at + 1));
      [buildings[at], buildings[other]] = [buildings[other], buildings[at]];
    }
    let [addresses, locations, rows, part] = [`${ADDRESS_HEADER}\n`, `${LOCATION_HEADER}\n`, 0, 1];
    const flush = () => {
      appendFileSync(join(folder, `Addresses/Address_${province}_part_${part}.csv`), addresses);
      appendFileSync(join(folder, `Locations/Location_${province}.csv`), locations);
      [addresses, locations] = ['', ''];
    };
    for (const { town, street, number, point, units, postcode } of buildings) {
      const [location, city, type] = [
        guid(),
        town.name.replaceAll(',', ''),
        TYPE_CODES[street.type] ?? street.type.toUpperCase(),
      ];
      const spot = `${point[1].toFixed(6)},${point[0].toFixed(6)}`;
      locations += `${location},${province}01001,${province}001,${city},${city},${province}10,${city},${city},${random() < 0.07 ? ',' : spot},${spot}\n`;
      const rest = `${number},,${street.name},${type},${street.direction},${province},${city},${city},CY,CY,${street.name.toUpperCase()},${type},${street.direction},${city.toUpperCase()},${code},${postcode},,,,,,,7223456.12,931234.56,7223450.12,931230.56,,1\n`;
      for (let unit = 0; unit < (units || 1); unit++)
        addresses += `${location},${guid()},${units ? 101 + unit : ''},${rest}`;
      rows += units || 1;
      if (addresses.length > 4_000_000) flush();
      if (rows < part * ROWS_PER_PART) continue;
      flush();
      part++;
      addresses = `${ADDRESS_HEADER}\n`;
    }
    flush();
    total += rows;
  }
  return total;
}
