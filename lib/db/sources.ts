export interface SourceInfo {
  name: string;
  licence: string;
  attribution: string;
  url?: string;
}

const STATCAN = 'https://www.statcan.gc.ca/en/reference/licence';
const OGL = 'https://open.canada.ca/en/open-government-licence-canada';

/** Who publishes each kind of data, and on what terms. */
export const SOURCES = {
  osm: {
    name: 'OpenStreetMap',
    licence: 'ODbL 1.0',
    attribution: '© OpenStreetMap contributors',
    url: 'https://www.openstreetmap.org/copyright',
  },
  statcan_nar: {
    name: 'National Address Register',
    licence: 'Statistics Canada Open Licence',
    attribution: 'Adapted from Statistics Canada, National Address Register',
    url: STATCAN,
  },
  statcan_oda: {
    name: 'Open Database of Addresses',
    licence: 'Open Government Licence - Canada',
    attribution: 'Adapted from Statistics Canada, Open Database of Addresses',
    url: OGL,
  },
  nrcan_cgndb: {
    name: 'Canadian Geographical Names Database',
    licence: 'Open Government Licence - Canada',
    attribution: 'Natural Resources Canada',
    url: OGL,
  },
  openaddresses: {
    name: 'OpenAddresses',
    licence: 'That of each contributing source',
    attribution: 'OpenAddresses and its sources',
    url: 'https://openaddresses.io',
  },
  geonames: { name: 'GeoNames', licence: 'CC BY 4.0', attribution: 'GeoNames', url: 'https://www.geonames.org' },
  natural_earth: {
    name: 'Natural Earth',
    licence: 'Public domain',
    attribution: 'Made with Natural Earth',
    url: 'https://www.naturalearthdata.com',
  },
  sample: { name: 'unmap sample town', licence: 'MIT', attribution: 'Fictional sample data from unmap' },
  layer: { name: 'The operator’s own layer', licence: 'Not stated', attribution: 'Not stated' },
  csv: { name: 'The operator’s own file', licence: 'Not stated', attribution: 'Not stated' },
} satisfies Record<string, SourceInfo>;

export type SourceId = keyof typeof SOURCES;
