// Made-up addresses at made-up points in real towns, shaped like those that geocoders get wrong.
import { fileOf } from '../../support/files';
import { saved, sketchAt } from '../../support/towns';

const TOWNS = {
  Winnipeg: [-97.14, 49.89],
  Longueuil: [-73.5, 45.53],
  Vancouver: [-123.11, 49.26],
  Edmonton: [-113.49, 53.54],
  Calgary: [-114.07, 51.04],
  Toronto: [-79.39, 43.66],
  Etobicoke: [-79.56, 43.65],
  Montréal: [-73.58, 45.51],
  Québec: [-71.23, 46.82],
  Aylmer: [-75.84, 45.4],
  Gatineau: [-75.65, 45.48],
  Vernon: [-119.27, 50.26],
  '100 Mile House': [-121.29, 51.64],
  'Sherwood Park': [-113.3, 53.52],
  Guelph: [-80.25, 43.54],
  'Sault Ste. Marie': [-84.33, 46.52],
  Markham: [-79.28, 43.87],
};

/** Town, then its streets, each with its numbers and perhaps a postal code. */
const ADDRESSES = `
Winnipeg | Main Street 121;123;123½;131;141 | Portage Avenue 201
Longueuil | Rue Saint-Charles Ouest 300
Vancouver | Main Street 350 | South Main Street 400 | West 41st Avenue 1238 | Kingsway 900
Edmonton | 96A Street NW 10220 | 96 Street NW 10220 | 101 Street NW 10180
Calgary | 17 Avenue SW 800 | 17 Avenue NW 800 | 17 Street SW 800 | 8 Avenue SW 718
Toronto | King Street East 100 | King Street West 100 | Queen Street West 100@M5H 2N2 | Church Street 10 | St. Clair Street 100 | O'Connor Drive 75 | Avenue Road 55
Etobicoke | Church Street 10
Markham | Elm Street 12 | Mills Road 30 | King Street West 9000 | Highway 7 100
Montréal | Avenue Cartier 77 | Boulevard René-Lévesque Ouest 500 | Avenue du Parc 4000 | Rue Sherbrooke Ouest 1000 | Boulevard De Maisonneuve Est 500 | Rue d'Iberville 2000 | Boulevard Saint-Laurent 3000 | Rue Sainte-Catherine Est 405
Québec | Avenue Cartier 77 | 1re Avenue 200 | 2e Avenue 123 | Chemin du Lac 120 | Rang Saint-Joseph 45
Aylmer | Rue Principale 10
Gatineau | Rue Principale 10
Vernon | Lake Road 450;123E;123
Sherwood Park | Range Road 230 51000 | Township Road 512 26100 | Range Road 225 12
Guelph | Concession 4 800 | Sixth Line 500 | Twenty-First Street 7
Sault Ste. Marie | Bay Street 50
`;

export function fixtureFiles() {
  const rows = ADDRESSES.trim()
    .split('\n')
    .flatMap((line) => {
      const [town, ...streets] = line.split(' | ');
      return streets.flatMap((entry, row) => {
        const [, street, numbers, postcode = ''] =
          /^(.+) ([\d½A-Z;]+)(?:@(.+))?$/.exec(entry.replace(/@(...) /, '@$1')) ?? [];
        const [lng, lat] = TOWNS[town];
        return numbers
          .split(';')
          .map((number, at) => [number, street, town, postcode, lng + at * 0.002, lat + row * 0.003].join(','));
      });
    });
  const csv = fileOf('addresses.csv', ['Civic number,Street,City,Postal code,Longitude,Latitude', ...rows].join('\n'));

  const winnipeg = sketchAt([-97.138, 49.8955]);
  winnipeg.way(
    [
      [-500, 0],
      [0, 0],
      [500, 0],
    ],
    { highway: 'primary', name: 'Portage Avenue' },
  );
  winnipeg.way(
    [
      [0, -500],
      [0, 0],
      [0, 500],
    ],
    { highway: 'primary', name: 'Main Street', 'name:fr': 'rue Main' },
  );
  winnipeg.way(
    [
      [-500, 900],
      [500, 900],
    ],
    { highway: 'residential', name: 'Ranged Crescent' },
  );
  winnipeg.node([-400, 915], { 'addr:housenumber': '2', 'addr:street': 'Ranged Crescent' });
  winnipeg.node([400, 915], { 'addr:housenumber': '102', 'addr:street': 'Ranged Crescent' });
  winnipeg.way(
    [
      [-400, 915],
      [400, 915],
    ],
    { 'addr:interpolation': 'even' },
  );
  winnipeg.node([-300, 885], { 'addr:housenumber': '7', 'addr:street': 'Ranged' });
  winnipeg.node([200, 200], {
    tourism: 'museum',
    name: 'Prairie Transport Museum',
    'name:fr': 'Musée des transports des Prairies',
  });

  const cariboo = sketchAt(TOWNS['100 Mile House']);
  cariboo.way(
    [
      [0, 0],
      [0, 900],
    ],
    { highway: 'trunk', name: 'Cariboo Highway', ref: '97' },
  );
  cariboo.node([20, 300], { 'addr:housenumber': '1500', 'addr:street': 'Cariboo Highway' });

  for (const [name, side] of [
    ['Birch Avenue East', 1],
    ['Birch Avenue West', -1],
    ['Cedar Crescent', 1],
    ['Cedar Court', -1],
  ]) {
    const north = name.startsWith('Birch') ? 100 : 600;
    cariboo.way(
      [
        [0, north],
        [side * 400, north],
      ],
      { highway: 'residential', name },
    );
    cariboo.node([side * 20, north + 15], { 'addr:housenumber': '1', 'addr:street': name });
  }

  const kootenay = sketchAt([-115.76, 49.59]);
  kootenay.node([0, 0], { place: 'village', name: 'ʔaq̓am' });
  return {
    files: [csv, saved(winnipeg, 'winnipeg'), saved(cariboo, 'cariboo'), saved(kootenay, 'kootenay')],
    winnipeg,
  };
}
