import type { z } from 'zod';
import type { Scope } from '@/lib/accounts/key-settings';
import type { Caller } from '@/lib/accounts/meter';
import type { Catalog } from '@/lib/db/catalog';
import type { Database } from '@/lib/db/connection';
import { ApiError } from '@/lib/errors';
import type { Point } from '@/lib/geo/point';
import type { Tiles } from '@/lib/maps/tiles';
import type { Engine } from '@/lib/routing/engine';

/** What a call is billed to. A key's scopes never keep it from `other`. */
export type Service = Scope | 'other';

/** What an operation may use. */
export interface Context {
  db: Database;
  catalog: Catalog;
  engine: Engine;
  tiles: Tiles;
  apiUrl: string;
}

export interface Outcome<Result = unknown> {
  result: Result;
  /** For a skill: English text that a model can use without parsing. */
  summary?: () => string;
}

export type Arguments = Record<string, unknown>;

interface Description {
  /** Also its id as a skill and its name as a tool. */
  name: string;
  title: string;
  description: string;
  service: Service;
  /** It still answers once the month's calls are used up. */
  outlastsAllowance?: boolean;
  rest: {
    /** A `{name}` segment is an argument. */
    path: string;
    methods: ('GET' | 'POST')[];
    /** Present if the result is a Payload: bytes with an ETag, 204 when there are none, and 304. */
    mediaType?: string;
    /** REST's own name for an argument, where it has one. */
    names?: Record<string, string>;
    /** Arguments that REST supplies when the caller does not. */
    defaults?: (headers: Headers) => Arguments;
    /** For OpenAPI, if it is not a skill and needs more than its path. */
    example?: (street: [from: Point, to: Point]) => Arguments;
  };
  /** Drops the arguments that others make irrelevant, before they are checked. */
  relevant?: (args: Arguments) => Arguments;
  /** Present if agents may call it, as an A2A skill and an MCP tool. */
  skill?: {
    tags: string[];
    /** Arguments that give an answer, given two points on a street of this deployment. */
    examples: (street: [from: Point, to: Point]) => Arguments[];
    /** Arguments that are left out of the tool's schema, to keep it short. */
    unlisted?: string[];
    /** Arguments that the tool's schema asks for, though REST has other ways to say the same. */
    required?: string[];
  };
}

export interface Operation extends Description {
  input: z.ZodObject;
  output: z.ZodType;
  /** Checks the arguments, naming a bad one as the caller knows it, and returns the work to do. */
  prepare: (
    args: Arguments,
    names?: Record<string, string>,
  ) => { calls: number; run: (context: Context, key: string | undefined, caller: Caller) => Promise<Outcome> };
}

/** As much of an operation as the gateway needs to limit, run and bill it. */
export type Task = Pick<Operation, 'service' | 'prepare'>;

interface Definition<Input extends z.ZodObject, Output extends z.ZodType> extends Description {
  input: Input;
  output: Output;
  /** How many calls it counts as, if not one. */
  calls?: (input: z.output<Input>) => number;
  run: (
    input: z.output<Input>,
    context: Context,
    key: string | undefined,
    caller: Caller,
  ) => Promise<Outcome<z.output<Output>>>;
}

/** Forms send an empty string, and models a null, for what they mean to leave out. */
function withoutBlanks(args: Arguments): Arguments {
  const given: Arguments = {};
  for (const name in args)
    if (args[name] !== null && args[name] !== '' && name !== '__proto__') given[name] = args[name];
  return given;
}

function refusal(issue: z.core.$ZodIssue | undefined, service: Service, names: Record<string, string>): ApiError {
  const [argument, index] = issue?.path ?? [];
  const name = `${names[String(argument)] ?? String(argument)}${typeof index === 'number' ? `[${index}]` : ''}`;
  const kind: unknown = issue?.code === 'custom' ? issue.params?.kind : undefined;
  const code =
    kind === 'too_many_locations' || (kind === 'invalid_location' && service === 'route') ? kind : 'bad_request';
  return new ApiError(code, `${name} ${issue?.message}`);
}

export function defineOperation<Input extends z.ZodObject, Output extends z.ZodType>(
  definition: Definition<Input, Output>,
): Operation {
  const { run, calls, relevant = (args: Arguments): Arguments => args, ...description } = definition;
  return {
    ...description,
    relevant,
    prepare(args, names = {}) {
      const parsed = definition.input.safeParse(withoutBlanks(relevant(args)));
      if (!parsed.success) throw refusal(parsed.error.issues[0], definition.service, names);
      return {
        calls: calls?.(parsed.data) ?? 1,
        run: (context, key, caller) => run(parsed.data, context, key, caller),
      };
    },
  };
}
