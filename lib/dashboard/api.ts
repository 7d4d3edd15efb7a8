import { DASHBOARD_API } from '@/lib/accounts/links';
import { ApiError } from '@/lib/errors';
import { failureResponse } from '@/lib/gateway/failure';
import { sameOrigin } from '@/lib/gateway/hosts';
import { jsonResponse, splitUrl, withoutCors } from '@/lib/gateway/http';
import type { Site } from '@/lib/gateway/site-api';
import { Problem, type ProblemCode } from '@/lib/problems';
import type { Action } from './action';
import { geocodeRows } from './geocode-rows';
import { changeKeyAction, createKeyAction, revokeKeyAction, rotateKeyAction } from './keys';
import { changePassword, deleteAccount, forgotPassword, resetPassword, signIn, signOut, signUp } from './people';
import { readFile } from './read-file';
import { usageCsv } from './usage-csv';

const ACTIONS = new Map<string, Action>([
  ['POST /sign-up', signUp],
  ['POST /sign-in', signIn],
  ['POST /sign-out', signOut],
  ['POST /forgot-password', forgotPassword],
  ['POST /reset-password', resetPassword],
  ['POST /change-password', changePassword],
  ['POST /delete-account', deleteAccount],
  ['POST /keys/create', createKeyAction],
  ['POST /keys/change', changeKeyAction],
  ['POST /keys/rotate', rotateKeyAction],
  ['POST /keys/revoke', revokeKeyAction],
  ['GET /usage.csv', usageCsv],
  ['POST /batch/read', readFile],
  ['POST /batch/geocode', geocodeRows],
]);

/** The rest are 400. */
const STATUS: Partial<Record<ProblemCode, number>> = {
  signed_out: 401,
  wrong_credentials: 401,
  cross_site: 403,
  invitation_needed: 403,
  account_revoked: 403,
  no_such_key: 404,
  file_too_large: 413,
  too_many_attempts: 429,
};

async function answer(site: Site, request: Request): Promise<Response> {
  if (!sameOrigin(site, request.headers))
    throw new Problem('cross_site', `This path is only for the dashboard's own pages, at ${site.siteUrl}.`, [
      site.siteUrl,
    ]);
  const action = ACTIONS.get(`${request.method} ${splitUrl(request).path.slice(DASHBOARD_API.length)}`);
  if (!action) throw new ApiError('not_found', 'there is no such endpoint');
  return action(site, request);
}

export async function handleDashboardApi(site: Site, request: Request): Promise<Response> {
  const response = await answer(site, request).catch((error: unknown) => {
    if (!(error instanceof Problem)) return failureResponse(site, error);
    const { problem, message, values } = error;
    return jsonResponse({ problem, error: message, values }, STATUS[problem] ?? 400);
  });
  return withoutCors(response);
}
