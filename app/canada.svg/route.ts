import { readFile } from 'node:fs/promises';
import { packageFile } from '@/lib/package-files';

export const dynamic = 'force-dynamic';

export async function GET(): Promise<Response> {
  const headers = { 'content-type': 'image/svg+xml', 'cache-control': 'public, max-age=86400' };
  return new Response(await readFile(packageFile('dist', 'site', 'canada.svg')), { headers });
}
