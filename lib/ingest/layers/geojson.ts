import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { messageOf, OperatorError } from '@/lib/errors';
import type { SourceFile } from '@/lib/ingest/tables/files';
import { textOf } from '@/lib/ingest/tables/text';
import { DEEPEST_JSON, measureJson } from '@/lib/json';
import { bytesOf, type LayerFile, MOST_VERTICES, tooLarge } from './raw-feature';

const featureSchema = z.object({
  id: z.unknown().optional(),
  properties: z.record(z.string(), z.unknown()).catch({}),
  geometry: z.unknown().optional().default(null),
});

const documentSchema = z.object({
  type: z.string().optional(),
  crs: z
    .object({ properties: z.object({ name: z.string().optional(), code: z.coerce.string().optional() }) })
    .nullish(),
  features: z.array(z.unknown()).optional(),
  spatialReference: z.unknown().optional(),
});

function parse(name: string, json: string): unknown {
  if (!json) throw new OperatorError(`${name} is empty.`);
  if (!/^[[{]/.test(json)) throw new OperatorError(`${name} is neither GeoJSON nor a Shapefile.`);
  const { deepest, containers, values } = measureJson(json);
  if (deepest > DEEPEST_JSON) throw new OperatorError(`${name} is nested more than ${DEEPEST_JSON} levels deep.`);
  // A vertex is a list of three numbers at most.
  if (containers > MOST_VERTICES || values > 4 * MOST_VERTICES)
    throw tooLarge(name, `has more than ${MOST_VERTICES.toLocaleString('en-CA')} vertices`);
  // One feature to a line is how many tools write a large layer.
  const [first = ''] = json.split('\n', 1);
  const isLines =
    first.includes('"Feature"') && first.trimEnd().endsWith('}') && /^\s*\{/.test(json.slice(first.length));
  try {
    return isLines ? json.split('\n').flatMap((line) => (line.trim() ? [JSON.parse(line)] : [])) : JSON.parse(json);
  } catch (error) {
    throw new OperatorError(`${name} is not valid JSON, and may be cut off: ${messageOf(error)}.`);
  }
}

export async function readGeoJson(file: SourceFile): Promise<LayerFile> {
  const { name } = file;
  const bytes = await bytesOf(file);
  const decoded = await textOf({ name, read: () => Readable.from([bytes]) });
  const json = parse(name, (await text(decoded())).trim());
  const { data: document } = documentSchema.safeParse(Array.isArray(json) ? { features: json } : json);
  const other = document?.type === 'Topology' ? 'TopoJSON' : document?.spatialReference ? 'Esri JSON' : undefined;
  if (other) throw new OperatorError(`${name} is ${other}. Export it as GeoJSON or a Shapefile.`);
  if (!document?.features && !document?.type)
    throw new OperatorError(`${name} is JSON, but not GeoJSON: it has no features.`);
  const listed = document.features ?? [document.type === 'Feature' ? json : { geometry: json }];
  const features = listed.map((feature, at) => {
    const { data } = featureSchema.safeParse(feature);
    if (!data) throw new OperatorError(`Feature ${at + 1} of ${name} is not a GeoJSON feature.`);
    return data;
  });
  return { name, crs: document.crs?.properties.name ?? document.crs?.properties.code, features };
}
