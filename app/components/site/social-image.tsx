import { readFileSync } from 'node:fs';
import { ImageResponse } from 'next/og';
import { getOrCreate } from '@/lib/collections';
import { findPage, imagePath, type Located } from '@/lib/docs/pages';
import { packageFile } from '@/lib/package-files';
import { Logo } from './logo';
import { IMAGE_SIZE } from './metadata';

const siteFile = (name: string): Buffer => readFileSync(packageFile('dist', 'site', name));

/** Its text must stay within the two fonts: for any other glyph, next/og would call an outside host. */
function draw({ page, language }: Located): Promise<ArrayBuffer> {
  const picture = `data:image/svg+xml;base64,${siteFile('canada.svg').toString('base64')}`;
  const card = (
    <div
      style={{
        display: 'flex',
        width: '100%',
        height: '100%',
        background: '#fdfcf9',
        color: '#1c232b',
        borderBottom: '14px solid #b92a1e',
      }}
    >
      {/* biome-ignore lint/performance/noImgElement: this is drawn into a PNG */}
      <img src={picture} alt="" width={560} style={{ position: 'absolute', right: 16, top: 60 }} />
      <div
        style={{
          display: 'flex',
          flexDirection: 'column',
          justifyContent: 'space-between',
          width: 620,
          padding: '56px 0 56px 64px',
        }}
      >
        <div style={{ display: 'flex', alignItems: 'center', gap: 12, fontFamily: 'display', fontSize: 44 }}>
          <Logo size={52} />
          unmap
        </div>
        <div style={{ display: 'flex', flexDirection: 'column', gap: 20 }}>
          <div style={{ fontFamily: 'display', fontSize: 64, lineHeight: 1.1, letterSpacing: -1 }}>
            {page.title[language]}
          </div>
          <div style={{ fontFamily: 'text', fontSize: 27, lineHeight: 1.4, color: '#565e68', width: 540 }}>
            {page.description[language]}
          </div>
        </div>
      </div>
    </div>
  );
  const fonts = ['text', 'display'].map((name) => ({ name, data: siteFile(`${name}.woff`) }));
  return new ImageResponse(card, { ...IMAGE_SIZE, fonts }).arrayBuffer();
}

const images = new Map<string, Promise<ArrayBuffer>>();

export async function socialImageResponse(request: Request): Promise<Response> {
  const { pathname } = new URL(request.url);
  const located = findPage(pathname.replace(/^\/og/, '').replace(/\.png$/, '.md'));
  if (!located || imagePath(located.page, located.language) !== pathname) return new Response(null, { status: 404 });
  const headers = { 'content-type': 'image/png', 'cache-control': 'public, max-age=86400' };
  return new Response((await getOrCreate(images, pathname, () => draw(located))).slice(0), { headers });
}
