// better-auth keeps the passwords and sessions. Its own HTTP routes are not served: the dashboard's handlers call
// it, after their checks of origin, invitation and attempts.
import { drizzleAdapter } from 'better-auth/adapters/drizzle';
import { betterAuth } from 'better-auth/minimal';
import { eq } from 'drizzle-orm';
import { getOrCreate } from '@/lib/collections';
import type { Database } from '@/lib/db/connection';
import { credentials, sessions, users, verifications } from '@/lib/db/schema/accounts';
import { sharedSecret } from '@/lib/db/secrets';
import { log } from '@/lib/log';
import { forgetAttempts, passwordAttempts } from './attempts';
import { record } from './audit';
import { LONGEST_PASSWORD, SHORTEST_PASSWORD } from './limits';
import { findPerson } from './people';
import { COOKIE_PREFIX, type Directory } from './session';
import { randomToken } from './tokens';

const SESSION_SECONDS = 30 * 86_400;

/** A link that was asked for earlier must not undo a new password. */
export async function cancelResetLinks(db: Database, userId: string): Promise<void> {
  await db.delete(verifications).where(eq(verifications.value, userId));
}

async function createAuth({ db, settings }: Directory, onResetToken?: (token: string) => void) {
  // This variable would outrank the option below.
  delete process.env.BETTER_AUTH_TELEMETRY;
  return betterAuth({
    baseURL: settings.siteUrl,
    secret: await sharedSecret(db, 'sessions', randomToken()),
    database: drizzleAdapter(db, {
      provider: 'pg',
      schema: { user: users, session: sessions, account: credentials, verification: verifications },
    }),
    emailAndPassword: {
      enabled: true,
      minPasswordLength: SHORTEST_PASSWORD,
      maxPasswordLength: LONGEST_PASSWORD,
      revokeSessionsOnPasswordReset: true,
      sendResetPassword: async ({ token }) => onResetToken?.(token),
      async onPasswordReset({ user }) {
        await cancelResetLinks(db, user.id);
        await forgetAttempts(db, passwordAttempts(user.email));
        const person = await findPerson(db, user.email);
        if (person) await record(db, person, 'password_reset');
      },
    },
    // A page cannot set a cookie while it renders, so a session is never extended.
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    verification: { storeIdentifier: 'hashed' },
    advanced: { cookiePrefix: COOKIE_PREFIX, ipAddress: { disableIpTracking: true } },
    telemetry: { enabled: false },
    logger: {
      level: 'error',
      // Its own messages quote addresses, and Drizzle's quote a query's parameters.
      log(_level, _message, cause) {
        if (cause instanceof Error) log('error', 'a sign-in failed', { error: cause });
      },
    },
  });
}

type Auth = Awaited<ReturnType<typeof createAuth>>;

const instances = new Map<Database, Promise<Auth>>();

async function sharedAuth(directory: Directory): Promise<Auth> {
  try {
    return await getOrCreate(instances, directory.db, () => createAuth(directory));
  } catch (error) {
    instances.delete(directory.db);
    throw error;
  }
}

export async function authApi(directory: Directory): Promise<Auth['api']> {
  return (await sharedAuth(directory)).api;
}

/** better-auth also looks for a token unhashed, and Postgres refuses a NUL. */
export const looksLikeResetToken = (token: string): boolean => /^[\w-]+$/.test(token);

/** Asking does not use the token up. */
export async function isLiveResetToken(directory: Directory, token: string): Promise<boolean> {
  if (!looksLikeResetToken(token)) return false;
  const { internalAdapter } = await (await sharedAuth(directory)).$context;
  const found = await internalAdapter.findVerificationValue(`reset-password:${token}`);
  return (found?.expiresAt.getTime() ?? 0) > Date.now();
}

/** The token for a link that sets a new password, if anyone has that address. */
export async function resetToken(directory: Directory, email: string): Promise<string | undefined> {
  let made: string | undefined;
  const auth = await createAuth(directory, (token) => {
    made = token;
  });
  await auth.api.requestPasswordReset({ body: { email } });
  return made;
}
