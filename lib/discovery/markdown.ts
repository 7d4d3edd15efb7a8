// The documents that are written by hand, in content/. A {{name}} in one stands for a fact of this deployment.
import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { packageFile } from '@/lib/package-files';
import { type Origins, PATHS } from '@/lib/well-known';
import type { Street } from './example-street';

export interface MarkdownSkill {
  name: string;
  description: string;
  path: string;
  text: string;
}

function render(file: string[], { siteUrl, apiUrl }: Origins, [from, to]: Street): string {
  const facts: Record<string, string> = { site: siteUrl, api: apiUrl, from: from.join(','), to: to.join(',') };
  return readFileSync(packageFile('content', ...file), 'utf8')
    .replaceAll('\r\n', '\n')
    .replace(/\{\{(\w+)\}\}/g, (whole, name: string) => facts[name] ?? whole);
}

export function authGuide(origins: Origins, street: Street): string {
  return render(['auth.md'], origins, street);
}

export function markdownSkills(origins: Origins, street: Street): MarkdownSkill[] {
  const folders = readdirSync(packageFile('content', 'skills'), { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  return folders
    .map(({ name }) => name)
    .sort()
    .map((name) => {
      const text = render(['skills', name, 'SKILL.md'], origins, street);
      const description = /^description: (.+)$/m.exec(text)?.[1];
      if (!description) throw new Error(`The skill ${name} has no description`);
      return { name, description, path: `${PATHS.skills}/${name}/SKILL.md`, text };
    });
}

export function skillsIndex({ siteUrl }: Origins, skills: MarkdownSkill[]): object {
  return {
    $schema: 'https://schemas.agentskills.io/discovery/0.2.0/schema.json',
    skills: skills.map(({ name, description, path, text }) => ({
      name,
      type: 'skill-md',
      description,
      url: `${siteUrl}${path}`,
      digest: `sha256:${hash('sha256', text)}`,
    })),
  };
}
