import type { ReactNode } from 'react';
import '@/app/styles/home.css';
import { CodeBlock } from '@/app/components/docs/code-block';
import { HOME_TEXT } from '@/content/interface/home';
import { HOME, type Language, localPath, PLAYGROUND } from '@/lib/docs/pages';
import { readSettings } from '@/lib/runtime/settings';

export function Home({ language }: { language: Language }): ReactNode {
  const { start, tryIt, mapAlt, addresses, services, agents, run } = HOME_TEXT[language];
  const commands = `npm start\ncurl -H "Authorization: Bearer $KEY" \\\n  "${readSettings().apiUrl}/geocode/search?q=Iqaluit"`;
  const cards = (points: typeof services.points): ReactNode => (
    <div className="cards">
      {points.map(({ title, body, path }) => (
        <a key={path} className="card" href={localPath(path, language)}>
          <h3>{title}</h3>
          <p className="quiet">{body}</p>
        </a>
      ))}
    </div>
  );
  return (
    <main id="main" className="home">
      <div className="hero">
        <div className="page">
          <div>
            <p className="eyebrow" aria-hidden="true">
              41°41′ – 83°07′ N · 52°37′ – 141°00′ {language === 'fr' ? 'O' : 'W'}
            </p>
            <h1>{HOME.title[language]}</h1>
            <p className="lead">{HOME.description[language]}</p>
            <p className="actions">
              <a className="button primary" href={localPath('/docs', language)}>
                {start}
              </a>
              <a className="button" href={localPath(PLAYGROUND.path, language)}>
                {tryIt}
              </a>
            </p>
          </div>
          {/* biome-ignore lint/performance/noImgElement: an SVG needs no resizing */}
          <img src="/canada.svg" alt={mapAlt} width={1000} height={860} />
        </div>
      </div>
      <div className="page">
        <section className="split">
          <div>
            <h2>{addresses.title}</h2>
            <p className="quiet">{addresses.body}</p>
          </div>
          <dl className="readings">
            {addresses.examples.map(([written, meaning]) => (
              <div key={written}>
                <dt>{written}</dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
        </section>
        <section>
          <h2>{services.title}</h2>
          {cards(services.points)}
        </section>
        <section>
          <h2>{agents.title}</h2>
          <p className="quiet">{agents.body}</p>
          {cards(agents.points)}
        </section>
        <section className="split">
          <div>
            <h2>{run.title}</h2>
            <p className="quiet">{run.body}</p>
          </div>
          <CodeBlock code={commands} syntax="sh" language={language} />
        </section>
      </div>
    </main>
  );
}
