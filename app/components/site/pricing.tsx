import type { ReactNode } from 'react';
import '@/app/styles/home.css';
import { PRICING_TEXT } from '@/content/interface/home';
import { PLANS } from '@/lib/accounts/plans';
import { PLAN_IDS } from '@/lib/db/schema/accounts';
import { type Language, localPath, PRICING } from '@/lib/docs/pages';
import { countText } from '@/lib/docs/tables';

export function Pricing({ language }: { language: Language }): ReactNode {
  const text = PRICING_TEXT[language];
  return (
    <main id="main" className="page pricing">
      <h1>{PRICING.title[language]}</h1>
      <p className="lead">{text.intro}</p>
      <div className="cards">
        {PLAN_IDS.map((id) => (
          <section key={id} className="card plan" aria-labelledby={`plan-${id}`}>
            <p className="eyebrow">{id === 'dev' ? text.free : text.granted}</p>
            <h2 id={`plan-${id}`}>{text.plans[id].name}</h2>
            <p className="quiet">{text.plans[id].audience}</p>
            <p>
              <strong>{countText(PLANS[id].callsPerMonth, language)}</strong> {text.perMonth}
            </p>
            <p>
              <strong>{countText(PLANS[id].callsPerMinute, language)}</strong> {text.perMinute}
            </p>
            {id === 'dev' ? (
              <a className="button primary" href={localPath('/dashboard/keys', language)}>
                {text.signUp}
              </a>
            ) : (
              <p className="quiet">{text.ask}</p>
            )}
          </section>
        ))}
      </div>
      <div className="cards questions">
        {text.questions.map(([question, answer]) => (
          <div key={question}>
            <h2>{question}</h2>
            <p className="quiet">{answer}</p>
          </div>
        ))}
      </div>
      <p>
        <a href={localPath('/docs/plans', language)}>{text.more}</a>
      </p>
    </main>
  );
}
