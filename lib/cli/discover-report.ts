// A discovery trace, in words. Each string is one line, so that no card can forge a line of its own.

import { securityChoices } from '@/lib/discovery/card-schema';
import type { Difference } from '@/lib/discovery/client/drift';
import { type Answer, isSuccess, type Part, partsOf } from '@/lib/discovery/client/send';
import type { Step, Trace } from '@/lib/discovery/client/trace';
import type { Verdict } from '@/lib/discovery/client/verify';
import type { Found } from '@/lib/discovery/client/walk';
import { counted } from '@/lib/plural';

const LONGEST_VALUE = 200;

const FROM = {
  network: 'fetched',
  cache: 'from the cache',
  revalidated: 'unchanged since it was cached',
  file: 'read',
};

export function verdictText(verdict: Verdict): string {
  if (verdict.status === 'verified') return `verified with a key from ${verdict.keySet}`;
  return verdict.status === 'unsigned' ? 'none' : `not verified: ${verdict.reason}`;
}

function stepLine(step: Step): string {
  if (step.outcome === 'failed') return `✗ ${step.location}: ${step.reason}`;
  const hits = step.outcome === 'searched' ? `${counted(step.hits, 'hit')}, ` : '';
  return `✓ ${step.location}: ${hits}${FROM[step.from]}`;
}

function shown(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

function differenceLine({ field, registry, live }: Difference): string {
  if (registry === undefined) return `  + ${field}: ${shown(live)}`;
  return live === undefined ? `  - ${field}: ${shown(registry)}` : `  ~ ${field}: ${shown(registry)} → ${shown(live)}`;
}

function driftLines({ name, differences, reason }: NonNullable<Trace['drift']>[number]): string[] {
  if (!differences) return [`${name} cannot be compared: ${reason}`];
  if (differences.length === 0) return [`${name} has not drifted from the registry's copy.`];
  return [`${name} has drifted (registry → live):`, ...differences.map(differenceLine)];
}

function selectionLines({ card, skill, preferredInterface, signature }: Found): string[] {
  const { protocolBinding, protocolVersion, url } = preferredInterface;
  const others = card.skills.filter((each) => each !== skill).map(({ id }) => id);
  const choices = securityChoices(card, skill);
  // An empty requirement lets anyone in.
  const needsKey = choices.length > 0 && choices.every((schemes) => schemes.length > 0);
  return [
    `Agent      ${card.name} ${card.version}`,
    `Skill      ${skill.id}: ${skill.description}`,
    ...(skill.examples?.length ? [`Example    ${skill.examples[0]}`] : []),
    ...(others.length > 0 ? [`Also       ${others.join(', ')}`] : []),
    `Interface  ${protocolBinding} ${protocolVersion} at ${url}`,
    `Key        ${needsKey ? 'needed' : 'not needed'}`,
    `Signature  ${verdictText(signature)}`,
  ];
}

export function findingLines({ steps, hits, drift }: Trace, found: Found | undefined): string[] {
  const hitLines = hits.map(
    ({ name, skillId, cardUrl, stale }) =>
      `  ${[name, skillId, cardUrl, stale && '(stale)'].filter(Boolean).join('  ')}`,
  );
  const sections = [
    found ? steps.map(stepLine) : [],
    hits.length > 1 ? ['Hits:', ...hitLines] : [],
    drift?.flatMap(driftLines) ?? [],
    found ? selectionLines(found) : [],
  ];
  return sections.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}

function partLines({ text, data, url, filename, mediaType }: Part): string[] {
  if (typeof text === 'string') return text.split(/\r?\n/);
  if (data !== undefined) return [JSON.stringify(data)];
  return [`[file: ${[filename, mediaType, url].filter(Boolean).join(', ')}]`];
}

export function answerLines(answer: Answer): string[] {
  return partsOf(answer).flatMap(partLines);
}

export function failureLines({ selected, steps, error, answer }: Trace): string[] {
  if (!selected) return ['unmap: No agent was found.', ...steps.map(stepLine)];
  if (error) return [`unmap: The call to ${selected.preferredInterface.url} failed: ${error}`];
  if (!answer || isSuccess(answer)) return [];
  return [
    'task' in answer ? `unmap: Task ${answer.task.id} is ${answer.task.status.state}.` : 'unmap: The skill failed.',
  ];
}
