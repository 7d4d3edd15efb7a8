import type { z } from 'zod';
import type { Person } from '@/lib/accounts/people';
import { signedInPerson } from '@/lib/accounts/signed-in';
import { jsonResponse, readBody } from '@/lib/gateway/http';
import type { Site } from '@/lib/gateway/site-api';
import { parseJson } from '@/lib/json';
import { Problem } from '@/lib/problems';

/** Something that the dashboard's pages ask of the server. */
export type Action = (site: Site, request: Request) => Promise<Response>;

export function forPerson(action: (site: Site, request: Request, person: Person) => Promise<Response>): Action {
  return async (site, request) => {
    const person = await signedInPerson(site, request.headers);
    if (!person) throw new Problem('signed_out', 'Sign in first.');
    return action(site, request, person);
  };
}

export function parseForm<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Problem('bad_request', `${issue?.path.join('.') || 'The body'}: ${issue?.message}`);
}

export async function readForm<Schema extends z.ZodType>(request: Request, schema: Schema): Promise<z.output<Schema>> {
  return parseForm(schema, parseJson(await readBody(request)));
}

/** `from` holds the cookies that better-auth wants set. */
export function done(body: object = {}, from?: Headers): Response {
  const response = jsonResponse(body, 200);
  for (const cookie of from?.getSetCookie() ?? []) response.headers.append('set-cookie', cookie);
  return response;
}
