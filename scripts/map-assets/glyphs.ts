// MapLibre draws text from signed distance fields: 24-pixel glyphs, in files of 256 code points.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { create } from 'fontkit';
import { PbfWriter } from 'pbf';
import { z } from 'zod';
import { append } from '@/lib/collections';
import { boxOfRuns } from '@/lib/geo/box';
import { between, type Point } from '@/lib/geo/point';
import type { Ring } from '@/lib/geo/polygon';

const SIZE = 24;
const MARGIN = 3;
/** Pixels of distance that a byte's range covers, and the share of it that is inside the outline. */
const [RADIUS, CUTOFF] = [8, 0.25];
/** Pixels from the top of a line down to its baseline, as MapLibre's own fonts have it. */
const ASCENT = 26;
const CURVE_STEPS = 4;

const STACKS = {
  'Noto Sans Regular': '400-normal',
  'Noto Sans Medium': '500-normal',
  'Noto Sans Italic': '400-italic',
};

const commandsSchema = z.array(z.object({ command: z.string(), args: z.array(z.number()) }));

function filesOf(variant: string): string[] {
  const latin = ['latin', 'latin-ext', 'vietnamese', 'greek', 'cyrillic'].map(
    (subset) => `noto-sans/files/noto-sans-${subset}-${variant}`,
  );
  // Syllabics have no italic: a slanted one could be read as another.
  const syllabics = `noto-sans-canadian-aboriginal/files/noto-sans-canadian-aboriginal-canadian-aboriginal-${variant.replace('italic', 'normal')}`;
  return [...latin, syllabics].map((name) => `node_modules/@fontsource/${name}.woff`);
}

function outlineOf(commands: z.infer<typeof commandsSchema>, scale: number): Ring[] {
  const rings: Ring[] = [];
  for (const { command, args } of commands) {
    const [first, second] = [0, 2].map((at): Point => [(args[at] ?? 0) * scale, (args[at + 1] ?? 0) * scale]);
    const [ring, from] = [rings.at(-1), rings.at(-1)?.at(-1)];
    if (command === 'closePath' || !first || !second) continue;
    if (command === 'moveTo') rings.push([first]);
    else if (command === 'lineTo') ring?.push(first);
    else if (command !== 'quadraticCurveTo' || !from) throw new Error(`A glyph has a ${command}`);
    else
      for (let step = 1; step <= CURVE_STEPS; step++) {
        const t = step / CURVE_STEPS;
        ring?.push(between(between(from, first, t), between(first, second, t), t));
      }
  }
  return rings;
}

/** Negative inside. */
function signedDistance(rings: Ring[], x: number, y: number): number {
  let [nearest, winding] = [Infinity, 0];
  for (const ring of rings) {
    let a = ring.at(-1);
    for (const b of ring) {
      if (a) {
        const [dx, dy, px, py] = [b[0] - a[0], b[1] - a[1], x - a[0], y - a[1]];
        const along = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy) || 0));
        nearest = Math.min(nearest, (px - along * dx) ** 2 + (py - along * dy) ** 2);
        if (a[1] > y !== b[1] > y && px < (dx * py) / dy) winding += Math.sign(dy);
      }
      a = b;
    }
  }
  return Math.sqrt(nearest) * (winding === 0 ? 1 : -1);
}

interface Glyph {
  id: number;
  advance: number;
  rings: Ring[];
}

function writeGlyph({ id, advance, rings }: Glyph, pbf: PbfWriter): void {
  const [left = 0, bottom = 0, right = 0, top = 0] = rings.length > 0 ? boxOfRuns(rings).map(Math.round) : [];
  const [width, height] = [right - left, top - bottom];
  pbf.writeVarintField(1, id);
  if (width > 0 && height > 0) {
    const stride = width + 2 * MARGIN;
    const bitmap = Uint8ClampedArray.from({ length: stride * (height + 2 * MARGIN) }, (_, at) => {
      const distance = signedDistance(
        rings,
        left - MARGIN + (at % stride) + 0.5,
        top + MARGIN - Math.floor(at / stride) - 0.5,
      );
      return 255 * (1 - distance / RADIUS - CUTOFF);
    });
    pbf.writeBytesField(2, new Uint8Array(bitmap));
  }
  pbf.writeVarintField(3, width);
  pbf.writeVarintField(4, height);
  pbf.writeSVarintField(5, left);
  pbf.writeSVarintField(6, top - ASCENT);
  pbf.writeVarintField(7, Math.round(advance));
}

export function buildGlyphs(folder: string): void {
  for (const [stack, variant] of Object.entries(STACKS)) {
    const glyphs = new Map<number, Glyph>();
    for (const file of filesOf(variant)) {
      const font = create(readFileSync(file));
      if (!('characterSet' in font)) throw new Error(`${file} is not one font`);
      const scale = SIZE / font.unitsPerEm;
      for (const id of font.characterSet) {
        const glyph = font.glyphForCodePoint(id);
        if (id >= 0xffff || glyphs.has(id) || !glyph?.id) continue;
        glyphs.set(id, {
          id,
          advance: glyph.advanceWidth * scale,
          rings: outlineOf(commandsSchema.parse(glyph.path.commands), scale),
        });
      }
    }
    const byRange = new Map<string, Glyph[]>();
    for (const glyph of glyphs.values()) append(byRange, `${glyph.id & ~255}-${glyph.id | 255}`, glyph);
    mkdirSync(join(folder, stack), { recursive: true });
    for (const [range, inRange] of byRange) {
      const file = new PbfWriter();
      file.writeMessage(
        1,
        (_, pbf) => {
          pbf.writeStringField(1, stack);
          pbf.writeStringField(2, range);
          for (const glyph of inRange) pbf.writeMessage(3, writeGlyph, glyph);
        },
        undefined,
      );
      writeFileSync(join(folder, stack, `${range}.pbf`), file.finish());
    }
  }
}
