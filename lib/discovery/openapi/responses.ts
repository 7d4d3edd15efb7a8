import { ERROR_STATUS, type ErrorCode } from '@/lib/errors';
import type { Origins } from '@/lib/well-known';
import { type JsonSchema, jsonContent, schemaRef } from './schemas';

const header = (description: string, type = 'string'): object => ({ description, schema: { type } });

export const HEADERS = {
  'X-Request-Id': header("Names the request in the server's log"),
  RateLimit: header('Under a limited plan, the calls that remain and the seconds until each count starts again'),
  'RateLimit-Policy': header("Under a limited plan, the plan's limits"),
  'Retry-After': header('Seconds to wait. A 503 without it will not be cured by waiting', 'integer'),
  'WWW-Authenticate': header("Points at this URL's protected resource metadata"),
  ETag: header('To send back as If-None-Match'),
};

export function headerRefs(...names: (keyof typeof HEADERS)[]): object {
  return Object.fromEntries(names.map((name) => [name, { $ref: `#/components/headers/${name}` }]));
}

export const METERED_HEADERS = ['X-Request-Id', 'RateLimit', 'RateLimit-Policy'] as const;

export const NOT_MODIFIED = { 304: { description: 'It has not changed since the ETag in If-None-Match' } };

interface Refusal {
  name: string;
  description: string;
  example: [code: ErrorCode, error: string];
  header?: keyof typeof HEADERS;
}

const REFUSALS = {
  400: {
    name: 'BadRequest',
    description: 'A parameter is missing, wrong or past its limit. The message names it',
    example: ['bad_request', 'to must be [longitude, latitude]'],
  },
  401: {
    name: 'Unauthorized',
    description: 'The key is missing, unknown, expired or revoked',
    example: ['unauthorized', 'this API key is unknown, has expired or has been revoked'],
    header: 'WWW-Authenticate',
  },
  403: {
    name: 'Forbidden',
    description: "The request is outside the key's scopes or origins",
    example: ['forbidden', 'this API key may not use the route service; its scopes are geocode'],
  },
  404: {
    name: 'NotFound',
    description: 'The path names nothing that is here',
    example: ['not_found', 'unknown layer "volcanoes"'],
  },
  413: {
    name: 'PayloadTooLarge',
    description: 'The body is over 1 MiB, is nested too deeply or holds too many values',
    example: ['payload_too_large', 'the request body is larger than 1 MiB'],
  },
  422: {
    name: 'Unprocessable',
    description: 'A point is outside Canada, or no road connects the points',
    example: ['no_route', 'No route between those points'],
  },
  429: {
    name: 'TooManyRequests',
    description: "The minute's or the month's calls are used up",
    example: ['rate_limited', 'too many calls this minute'],
    header: 'Retry-After',
  },
  502: {
    name: 'UpstreamError',
    description: 'The database or the router failed',
    example: ['upstream_error', 'a backend failed'],
  },
  503: {
    name: 'ServiceUnavailable',
    description: 'The service is starting or busy, or this deployment lacks it',
    example: ['service_unavailable', 'routing is not available on this deployment'],
    header: 'Retry-After',
  },
} satisfies Record<number, Refusal>;

export type RefusalStatus = keyof typeof REFUSALS;

export function refusalRefs(statuses: RefusalStatus[]): object {
  return Object.fromEntries(
    statuses.map((status) => [status, { $ref: `#/components/responses/${REFUSALS[status].name}` }]),
  );
}

export const errorSchema: JsonSchema = {
  type: 'object',
  properties: {
    error: { type: 'string', description: 'English text, whose wording may change' },
    code: { type: 'string', enum: Object.keys(ERROR_STATUS) },
    request_id: { type: 'string' },
    docs: { type: 'string', description: "The manual's entry for this code" },
  },
  required: ['error', 'code', 'request_id', 'docs'],
};

export function refusalResponses({ siteUrl }: Origins): object {
  return Object.fromEntries(
    Object.entries<Refusal>(REFUSALS).map(
      ([
        status,
        {
          name,
          description,
          example: [code, error],
          header,
        },
      ]) => {
        const codes = Object.entries(ERROR_STATUS).filter(([, each]) => String(each) === status);
        const example = {
          error,
          code,
          request_id: '20525fe2-f139-49a4-a990-2e18bcb65893',
          docs: `${siteUrl}/docs/errors#${code}`,
        };
        return [
          name,
          {
            description: `${description}. Its code is ${codes.map(([each]) => `\`${each}\``).join(' or ')}.`,
            headers: headerRefs('X-Request-Id', ...(header ? [header] : [])),
            content: jsonContent(schemaRef('Error'), { example }),
          },
        ];
      },
    ),
  );
}
