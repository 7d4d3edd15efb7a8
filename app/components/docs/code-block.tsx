import type { ReactNode } from 'react';
import { createCssVariablesTheme, createHighlighterCoreSync, type HighlighterCore } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import html from 'shiki/langs/html.mjs';
import json from 'shiki/langs/json.mjs';
import shell from 'shiki/langs/shellscript.mjs';
import { CopyButton } from '@/app/components/copy-button';
import { getOrCreate } from '@/lib/collections';
import type { Language } from '@/lib/docs/pages';

const theme = createCssVariablesTheme({ name: 'site', variablePrefix: '--code-' });
let highlighter: HighlighterCore | undefined;
/** Only the site's own examples come here, and they change only with the data. */
const highlighted = new Map<string, string>();

function highlight(code: string, syntax: string): string {
  highlighter ??= createHighlighterCoreSync({
    themes: [theme],
    langs: [shell, json, html],
    engine: createJavaScriptRegexEngine(),
  });
  return highlighter.codeToHtml(code, {
    lang: highlighter.getLoadedLanguages().includes(syntax) ? syntax : 'text',
    theme: 'site',
  });
}

export function CodeBlock({ code, syntax, language }: { code: string; syntax: string; language: Language }): ReactNode {
  const markup = getOrCreate(highlighted, `${syntax}\n${code}`, () => highlight(code, syntax));
  return (
    <div className="code-block">
      {/* biome-ignore lint/security/noDangerouslySetInnerHtml: Shiki escapes the code */}
      <div dangerouslySetInnerHTML={{ __html: markup }} />
      <CopyButton text={code} language={language} />
    </div>
  );
}
