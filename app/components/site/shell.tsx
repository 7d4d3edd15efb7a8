import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import '@/app/styles/base.css';
import '@/app/styles/shell.css';
import { SITE_TEXT } from '@/content/interface/site';
import { NONCE_HEADER } from '@/lib/docs/page-policy';
import { type Language, localPath } from '@/lib/docs/pages';
import { readSettings } from '@/lib/runtime/settings';
import { PATHS } from '@/lib/well-known';
import { AgentTools } from './agent-tools';
import { LanguageSwitch, SiteLinks, ThemeSwitch } from './header-controls';
import { Logo } from './logo';
import { SearchDialog } from './search-dialog';

/** Runs before the first paint, so that a chosen theme does not flash. The mark shows the controls that need scripts. */
const FIRST_SCRIPT = `{const d=document.documentElement.dataset;d.scripts="on";try{const t=localStorage.theme;if(t)d.theme=t}catch{}}`;

/** Every page's document, header and footer. */
export async function Shell({ language, children }: { language: Language; children: ReactNode }): Promise<ReactNode> {
  const nonce = (await headers()).get(NONCE_HEADER) ?? undefined;
  const text = SITE_TEXT[language];
  const { apiUrl } = readSettings();
  const documents = { 'llms.txt': '/llms.txt', OpenAPI: apiUrl + PATHS.openApi, 'Agent Card': PATHS.agentCard };
  return (
    <html lang={`${language}-CA`} suppressHydrationWarning>
      <body>
        <script nonce={nonce}>{FIRST_SCRIPT}</script>
        <header className="site-header">
          <a className="skip button" href="#main">
            {text.skip}
          </a>
          <a className="brand" href={localPath('/', language)}>
            <Logo size={26} />
            unmap
          </a>
          <SiteLinks language={language} />
          <div className="controls">
            <SearchDialog language={language} />
            <LanguageSwitch language={language} />
            <ThemeSwitch language={language} />
          </div>
        </header>
        {children}
        <footer className="site-footer">
          <span>unmap · {text.credit}</span>
          <nav aria-label={text.forMachines}>
            {Object.entries(documents).map(([name, href]) => (
              <a key={name} href={href}>
                {name}
              </a>
            ))}
          </nav>
        </footer>
        <AgentTools language={language} />
      </body>
    </html>
  );
}
