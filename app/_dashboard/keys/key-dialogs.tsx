import type { ReactNode } from 'react';
import type { KeySummary, NewKey } from '@/lib/accounts/keys';
import { LONGEST_KEY_NAME, SCOPES } from '@/lib/accounts/limits';
import { dayOf } from '@/lib/accounts/periods';
import { Dialog } from '../dialog';
import { Choice, Choices, Field, Input } from '../field';
import { Form } from '../form';
import { Fold } from '../parts';
import { send } from '../send';
import { type InLanguage, TEXT } from '../text';
import styles from './keys.module.css';

interface DialogProps extends InLanguage {
  subject: KeySummary;
  onClose: () => void;
  onMade: (made: NewKey) => void;
}

/** With no subject, it makes a key. */
export function KeySettingsDialog({
  language,
  subject,
  onClose,
  onMade,
}: Omit<DialogProps, 'subject'> & { subject?: KeySummary }): ReactNode {
  const { keys: text, services } = TEXT[language];
  async function save(value: (name: string) => string, data: FormData): Promise<void> {
    const scopes = data.getAll('scopes');
    const settings = {
      name: value('name'),
      scopes: scopes.length === SCOPES.length ? undefined : scopes,
      origins: value('origins')
        .split(/[\s,;]+/)
        .filter(Boolean),
      expires: value('expires'),
    };
    if (subject) return send('/keys/change', { ...settings, id: subject.id }).then(onClose);
    onMade(await send<NewKey>('/keys/create', { ...settings, kind: value('kind') }));
  }
  return (
    <Dialog title={subject ? text.editTitle(subject.name || subject.id) : text.create} onClose={onClose}>
      <Form language={language} label={subject ? text.save : text.create} onSubmit={save} onCancel={onClose}>
        <Input
          label={text.name}
          name="name"
          defaultValue={subject?.name}
          placeholder={text.nameExample}
          maxLength={LONGEST_KEY_NAME}
          autoComplete="off"
          required
        />
        {!subject && (
          <Choices label={text.kind} hint={text.kindHint}>
            <Choice type="radio" name="kind" value="live" label={text.kinds.live} defaultChecked />
            <Choice type="radio" name="kind" value="test" label={text.kinds.test} />
          </Choices>
        )}
        <Fold summary={text.restrictions} isOpen={subject !== undefined}>
          <div className={styles.restrictions}>
            <Choices label={text.scopes}>
              {SCOPES.map((scope) => (
                <Choice
                  key={scope}
                  name="scopes"
                  value={scope}
                  label={services[scope]}
                  defaultChecked={!subject?.scopes.length || subject.scopes.includes(scope)}
                />
              ))}
            </Choices>
            <Field label={text.origins} hint={text.originsHint}>
              {(control) => (
                <textarea
                  {...control}
                  name="origins"
                  rows={2}
                  spellCheck={false}
                  autoCapitalize="none"
                  defaultValue={subject?.origins.join('\n')}
                />
              )}
            </Field>
            <Input
              label={text.expires}
              hint={text.expiresHint}
              name="expires"
              type="date"
              defaultValue={subject?.expiresAt ? dayOf(subject.expiresAt.getTime() - 1) : ''}
            />
          </div>
        </Fold>
      </Form>
    </Dialog>
  );
}

export function RotateDialog({ language, subject: { id, name }, onClose, onMade }: DialogProps): ReactNode {
  const text = TEXT[language].keys;
  return (
    <Dialog title={text.rotateTitle(name || id)} onClose={onClose}>
      <Form
        language={language}
        label={text.rotateKey}
        onCancel={onClose}
        onSubmit={(value) => send<NewKey>('/keys/rotate', { id, overlapHours: Number(value('overlap')) }).then(onMade)}
      >
        <p>{text.rotateLead}</p>
        <Field label={text.overlap}>
          {(control) => (
            <select {...control} name="overlap" defaultValue="24">
              {Object.entries(text.overlaps).map(([hours, label]) => (
                <option key={hours} value={hours}>
                  {label}
                </option>
              ))}
            </select>
          )}
        </Field>
      </Form>
    </Dialog>
  );
}

export function RevokeDialog({ language, subject: { id, name }, onClose }: DialogProps): ReactNode {
  const text = TEXT[language].keys;
  return (
    <Dialog title={text.revokeTitle(name || id)} onClose={onClose}>
      <Form
        language={language}
        label={text.revokeKey}
        onCancel={onClose}
        onSubmit={() => send('/keys/revoke', { id }).then(onClose)}
      >
        <p>{text.revokeLead}</p>
      </Form>
    </Dialog>
  );
}
