import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { MODES, PALETTES, type Palette } from '@/lib/maps/palettes';
import { POI_KINDS } from '@/lib/maps/poi-kinds';

interface Icon {
  name: string;
  width: number;
  height: number;
  svg: string;
}

const COLUMNS = 12;
const SLOT = 48;

function makiPaths(name: string): string {
  const svg = readFileSync(`node_modules/@mapbox/maki/icons/${name}.svg`, 'utf8');
  return svg.slice(svg.indexOf('>', svg.indexOf('<svg')) + 1, svg.lastIndexOf('</svg>'));
}

/** The icons that the layers of @protomaps/basemaps name, and one for each kind of POI. */
function iconsOf(palette: Palette): Icon[] {
  const { halo, label, quietLabel, road, casing } = palette;
  const pois = Array.from(POI_KINDS, ([name, { icon, group }]) => ({
    name,
    width: 20,
    height: 20,
    svg: `<circle cx="10" cy="10" r="9.3" fill="${palette.pois[group]}" stroke="${halo}"/><g transform="translate(4.4 4.4) scale(.75)" fill="${halo}">${makiPaths(icon)}</g>`,
  }));
  const shields = [1, 2, 3, 4, 5].map((length) => {
    const width = 14 + length * 6;
    const svg = `<rect x=".7" y=".7" width="${width - 1.4}" height="18.6" rx="4" fill="${road}" stroke="${quietLabel}"/>`;
    return { name: `generic_shield-${length}char`, width, height: 20, svg };
  });
  const dot = (radius: number, fill: string, stroke: string): string =>
    `<circle cx="7" cy="7" r="${radius}" fill="${fill}" stroke="${stroke}" stroke-width="1.4"/>`;
  return [
    ...pois,
    ...shields,
    { name: 'townspot', width: 14, height: 14, svg: dot(3.4, halo, label) },
    { name: 'capital', width: 14, height: 14, svg: dot(5.6, halo, label) + dot(2, label, label) },
    {
      name: 'arrow',
      width: 10,
      height: 14,
      svg: `<path d="M5 13V2M2 5.5L5 2l3 3.5" fill="none" stroke="${casing}" stroke-width="1.4"/>`,
    },
  ];
}

export async function buildSprites(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  for (const [style, palettes] of Object.entries(PALETTES)) {
    for (const mode of MODES) {
      const icons = iconsOf(palettes[mode]).map((icon, at) => ({
        ...icon,
        x: (at % COLUMNS) * SLOT,
        y: Math.floor(at / COLUMNS) * SLOT,
      }));
      const body = icons.map(({ x, y, svg }) => `<g transform="translate(${x} ${y})">${svg}</g>`).join('');
      const sheet = `<svg xmlns="http://www.w3.org/2000/svg" width="${COLUMNS * SLOT}" height="${Math.ceil(icons.length / COLUMNS) * SLOT}">${body}</svg>`;
      for (const ratio of [1, 2]) {
        const path = join(folder, `${style}-${mode}${ratio === 1 ? '' : '@2x'}`);
        const index = icons.map(({ name, x, y, width, height }) => [
          name,
          { x: x * ratio, y: y * ratio, width: width * ratio, height: height * ratio, pixelRatio: ratio },
        ]);
        writeFileSync(`${path}.json`, JSON.stringify(Object.fromEntries(index)));
        await sharp(Buffer.from(sheet), { density: 72 * ratio })
          .png()
          .toFile(`${path}.png`);
      }
    }
  }
}
