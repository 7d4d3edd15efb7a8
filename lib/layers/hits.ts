import { z } from 'zod';
import type { FeatureRow } from '@/lib/db/areas';
import type { Database } from '@/lib/db/connection';
import { prepared } from '@/lib/db/prepared';

export const hitSchema = z.object({
  layer: z.string(),
  id: z.string(),
  name: z.string(),
  province: z.string().optional(),
  properties: z.record(z.string(), z.unknown()),
  geometry: z.record(z.string(), z.unknown()).optional().describe('GeoJSON'),
});

export type Hit = z.infer<typeof hitSchema>;

const fetchGeometries = prepared<Pick<Hit, 'geometry'>, [datasets: number[], ids: number[]]>(`
  select (select f.geometry::json from features f where f.dataset = wanted.dataset and f.id = wanted.id) as geometry
  from unnest($1::int[], $2::int[]) with ordinality as wanted(dataset, id, n) order by wanted.n
`);

export async function toHits(db: Database, rows: FeatureRow[], withGeometry: boolean): Promise<Hit[]> {
  const geometries = withGeometry
    ? await fetchGeometries(
        db,
        rows.map(({ dataset }) => dataset),
        rows.map(({ id }) => id),
      )
    : [];
  return rows.map(({ layer, key, name, province, properties }, at) => ({
    layer,
    id: key,
    name,
    province: province ?? undefined,
    properties,
    geometry: geometries[at]?.geometry,
  }));
}
