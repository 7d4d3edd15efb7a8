import { authApi } from './auth';
import { findPerson, type Person } from './people';
import type { Directory } from './session';

export async function signedInPerson(directory: Directory, headers: Headers): Promise<Person | undefined> {
  const cookie = headers.get('cookie') ?? '';
  const session = await (await authApi(directory)).getSession({ headers: new Headers({ cookie }) });
  const person = session ? await findPerson(directory.db, session.user.email) : undefined;
  return person?.revokedAt ? undefined : person;
}
