import { expect } from 'vitest';

/** Checks that every envelope gave the same JSON and summary, and returns them. */
export function agreed({ rest, agents }) {
  expect(rest.status, JSON.stringify(rest.body)).toBe(200);
  for (const agent of agents) expect(agent).toEqual({ text: agents[0].text, result: rest.body, isError: false });
  return { result: rest.body, summary: agents[0].text };
}

/** Checks that every envelope failed in the same words, and returns REST's form of the failure. */
export function failedAlike({ rest, agents }) {
  for (const agent of agents) expect(agent).toEqual({ text: rest.body.error, result: undefined, isError: true });
  return { status: rest.status, code: rest.body.code, error: rest.body.error };
}
