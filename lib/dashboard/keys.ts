import { z } from 'zod';
import { keyFormSchema, parseKeySettings } from '@/lib/accounts/key-settings';
import { changeKey, createKey, revokeKey, rotateKey } from '@/lib/accounts/keys';
import { LONGEST_OVERLAP_HOURS } from '@/lib/accounts/limits';
import { done, forPerson, readForm } from './action';

const id = z.string().regex(/^[\w-]{1,100}$/);

export const createKeyAction = forPerson(async ({ db }, request, person) => {
  const form = await readForm(request, keyFormSchema.extend({ kind: z.enum(['live', 'test']) }));
  return done(await createKey(db, person, form.kind, parseKeySettings(form)));
});

export const changeKeyAction = forPerson(async ({ db }, request, person) => {
  const form = await readForm(request, keyFormSchema.extend({ id }));
  await changeKey(db, person, form.id, parseKeySettings(form));
  return done();
});

export const rotateKeyAction = forPerson(async ({ db }, request, person) => {
  const form = await readForm(request, z.object({ id, overlapHours: z.number().min(0).max(LONGEST_OVERLAP_HOURS) }));
  return done(await rotateKey(db, person, form.id, form.overlapHours));
});

export const revokeKeyAction = forPerson(async ({ db }, request, person) => {
  await revokeKey(db, person, (await readForm(request, z.object({ id }))).id);
  return done();
});
