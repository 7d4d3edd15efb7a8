import { SITE_TEXT } from '@/content/interface/site';
import { PLANS } from '@/lib/accounts/plans';
import { coverageOf, listProvinces } from '@/lib/db/coverage';
import type { LiveData } from '@/lib/db/live-data';
import { listLayers } from '@/lib/layers/list';
import type { Language } from './pages';

/** Text that Markdown, and MDX, will take for nothing but text. Datasets are named by their operators. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*[\]{}<>|&~]|(?<![^\W_])_|_(?![^\W_])|:(?=\/\/)|(?<=www)\./g, '\\$&');
}

export function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function countText(count: number, language: Language): string {
  return count === Infinity ? SITE_TEXT[language].noLimit : count.toLocaleString(`${language}-CA`);
}

export function planTable(language: Language): string {
  const rows = Object.entries(PLANS).map(([id, plan]) => [
    `\`${id}\``,
    countText(plan.callsPerMinute, language),
    countText(plan.callsPerMonth, language),
  ]);
  return table(SITE_TEXT[language].planColumns, rows);
}

export function datasetTable({ datasets }: Pick<LiveData, 'datasets'>, language: Language): string {
  const text = SITE_TEXT[language];
  const rows = datasets
    .filter(({ layer }) => !layer)
    .map(coverageOf)
    .map(({ name, provinces, counts, licence, attribution }) => [
      escapeMarkdown(text.builtIn[name] ?? name),
      listProvinces(provinces, ', '),
      ...[counts.places, counts.streets, counts.addresses].map((count) => countText(count, language)),
      escapeMarkdown(`${attribution} (${licence})`),
    ]);
  return table(text.datasetColumns, rows);
}

export function layerTable(data: Pick<LiveData, 'datasets'>, language: Language): string {
  const rows = listLayers(data).map(({ id, display_name: names, licence }) => [
    `\`${id}\``,
    escapeMarkdown(names[language]),
    escapeMarkdown(licence),
  ]);
  return table(SITE_TEXT[language].layerColumns, rows);
}
