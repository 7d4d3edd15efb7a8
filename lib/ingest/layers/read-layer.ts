import { OperatorError } from '@/lib/errors';
import { type Box, boxesOverlap, boxOf } from '@/lib/geo/box';
import { CANADA } from '@/lib/geo/country';
import { verticesOf } from '@/lib/geo/geometry';
import type { LayerFeature } from '@/lib/ingest/records';
import { storable } from '@/lib/text';
import { openLayerFile } from './layer-file';
import { GeometryError, parseGeometry } from './parse-geometry';
import { projectionFrom } from './projection';
import type { LayerFile, RawFeature } from './raw-feature';

export interface FieldChoices {
  nameField?: string;
  frenchNameField?: string;
  idField?: string;
  crs?: string;
}

export interface ReadLayer {
  features: Omit<LayerFeature, 'layer' | 'province'>[];
  extent: Box;
  /** The features that have no shape, as messages name them. */
  leftOut: string[];
  /** The file gave ids, but they did not tell its features apart. */
  isRenumbered: boolean;
}

const LONGEST_KEY = 200;

function storableProperties(properties: RawFeature['properties']): RawFeature['properties'] {
  const json = JSON.stringify(properties);
  if (!/\\u(?:0000|d[89a-f])/.test(json)) return properties;
  return JSON.parse(json, (_, value) => (typeof value === 'string' ? storable(value) : value));
}

function textOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? storable(String(value))
        .replace(/[\t\r\n]+/g, ' ')
        .trim()
    : '';
}

/** A file's text must not be able to send the terminal commands. */
const quoted = (text: string): string => text.slice(0, 80).replace(/\p{Cc}/gu, ' ');

/** The first of the wanted fields that the file has, in any letter case. */
function findField({ name, features }: LayerFile, option: string, wanted: string[]): string {
  const fields = new Set<string>();
  for (const { properties } of features) for (const field in properties) fields.add(field);
  for (const one of wanted) {
    const found = fields.has(one) ? one : [...fields].find((field) => field.trim().toLowerCase() === one.toLowerCase());
    if (found !== undefined) return found;
  }
  const listed =
    fields.size > 0 ? `Its fields are ${[...fields].slice(0, 60).map(quoted).join(', ')}.` : 'It has no fields at all.';
  throw new OperatorError(
    `${name} has no field ${wanted.map((field) => `"${field}"`).join(' or ')} for ${option}. ${listed}`,
  );
}

/** The field's values, else the features' own ids if each has another, else their places in the file. */
function keysOf(file: LayerFile, idField: string | undefined): string[] {
  const field = idField && findField(file, '--id-field', [idField]);
  const keys = file.features.map(({ id, properties }) => textOf(field ? properties[field] : id));
  const seen = new Set<string>();
  const bad = keys.findIndex((key) => !key || key.length > LONGEST_KEY || seen.size === seen.add(key).size);
  if (bad < 0) return keys;
  if (!field) return keys.map((_, at) => String(at + 1));
  const problem = seen.has(keys[bad] ?? '')
    ? `the same ${field} as an earlier one, "${quoted(keys[bad] ?? '')}"`
    : `no ${field} of up to ${LONGEST_KEY} characters`;
  throw new OperatorError(`Feature ${bad + 1} of ${file.name} has ${problem}. Choose another --id-field.`);
}

/** Reads and checks all of a layer, before anything is stored. */
export async function readLayer(path: string, choices: FieldChoices): Promise<ReadLayer> {
  const file = await openLayerFile(path);
  if (file.features.length === 0) throw new OperatorError(`${file.name} has no features.`);
  const nameField = findField(file, '--name-field', choices.nameField ? [choices.nameField] : ['name', 'nom']);
  const frenchField = choices.frenchNameField && findField(file, '--french-name-field', [choices.frenchNameField]);
  const keys = keysOf(file, choices.idField);
  const isRenumbered = !choices.idField && file.features.some(({ id }, at) => textOf(id) && textOf(id) !== keys[at]);
  const project = projectionFrom(choices.crs ?? file.crs);
  const layer: ReadLayer = { features: [], extent: boxOf([]), leftOut: [], isRenumbered };
  let isInCanada = false;
  for (const [at, raw] of file.features.entries()) {
    const [key = '', name] = [keys[at], textOf(raw.properties[nameField])];
    const called = `${at + 1}${name && ` ("${quoted(name)}")`}`;
    try {
      const geometry = parseGeometry(raw.geometry, project);
      raw.geometry = undefined;
      const vertices = verticesOf(geometry);
      if (vertices.length === 0) {
        layer.leftOut.push(called);
        continue;
      }
      isInCanada ||= boxesOverlap(boxOf(vertices), CANADA);
      boxOf(vertices, layer.extent);
      const french = frenchField && textOf(raw.properties[frenchField]);
      layer.features.push({
        key,
        name: name || key,
        names: french ? { fr: french } : null,
        properties: storableProperties(raw.properties),
        geometry,
      });
    } catch (error) {
      throw error instanceof GeometryError
        ? new OperatorError(`Feature ${called} of ${file.name} ${error.message}.`)
        : error;
    }
  }
  if (layer.features.length === 0)
    throw new OperatorError(`No feature of ${file.name} has a shape. The first is feature ${layer.leftOut[0]}.`);
  if (isInCanada) return layer;
  const [west, south, east, north] = layer.extent;
  const advice = boxesOverlap([south, west, north, east], CANADA)
    ? 'Longitude must come first.'
    : 'If it should be, give its coordinate system with --crs.';
  throw new OperatorError(
    `No feature of ${file.name} is in Canada: they lie in [${layer.extent.map((degrees) => degrees.toFixed(2)).join(', ')}]. ${advice}`,
  );
}
