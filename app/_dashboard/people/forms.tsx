'use client';

import { type ReactNode, useState } from 'react';
import { LONGEST_PASSWORD, SHORTEST_PASSWORD } from '@/lib/accounts/limits';
import { dashboardPath } from '@/lib/accounts/links';
import { Dialog } from '../dialog';
import { Input } from '../field';
import { Form, leaveFor } from '../form';
import { describeFailure, send } from '../send';
import { type InLanguage, TEXT } from '../text';
import { useHydrated } from '../use-hydrated';

function Email({ language, fixed }: InLanguage & { fixed?: string }): ReactNode {
  return (
    <Input
      label={TEXT[language].people.email}
      name="email"
      type="email"
      autoComplete="username"
      required
      defaultValue={fixed}
      readOnly={fixed !== undefined}
    />
  );
}

function NewPassword({ language, label }: InLanguage & { label: string }): ReactNode {
  return (
    <Input
      label={label}
      hint={TEXT[language].people.passwordHint}
      name="password"
      type="password"
      autoComplete="new-password"
      required
      minLength={SHORTEST_PASSWORD}
      maxLength={LONGEST_PASSWORD}
    />
  );
}

function Password({ label }: { label: string }): ReactNode {
  return <Input label={label} name="current" type="password" autoComplete="current-password" required />;
}

export function SignInForm({ language, next }: InLanguage & { next: string }): ReactNode {
  const { titles, people } = TEXT[language];
  return (
    <Form
      language={language}
      label={titles['sign-in']}
      onSubmit={(value) =>
        send('/sign-in', { email: value('email'), password: value('current') }).then(() => leaveFor(next))
      }
    >
      <Email language={language} />
      <Password label={people.password} />
    </Form>
  );
}

export function SignUpForm({
  language,
  next,
  invitation,
  email,
}: InLanguage & { next: string; invitation?: string; email?: string }): ReactNode {
  const { people } = TEXT[language];
  return (
    <Form
      language={language}
      label={people.signUp}
      onSubmit={(value) =>
        send('/sign-up', { email: value('email'), password: value('password'), invitation }).then(() => leaveFor(next))
      }
    >
      <Email language={language} fixed={email} />
      <NewPassword language={language} label={people.password} />
    </Form>
  );
}

export function ForgotPasswordForm({ language }: InLanguage): ReactNode {
  const { people } = TEXT[language];
  return (
    <Form
      language={language}
      label={people.sendLink}
      onSubmit={(value) => send('/forgot-password', { email: value('email'), language }).then(() => people.linkSent)}
    >
      <Email language={language} />
    </Form>
  );
}

export function ResetPasswordForm({ language, token }: InLanguage & { token: string }): ReactNode {
  const { people } = TEXT[language];
  const next = dashboardPath(language, '/sign-in?done=reset');
  return (
    <Form
      language={language}
      label={people.setPassword}
      onSubmit={(value) => send('/reset-password', { token, password: value('password') }).then(() => leaveFor(next))}
    >
      <NewPassword language={language} label={people.newPassword} />
    </Form>
  );
}

export function ChangePasswordForm({ language, email }: InLanguage & { email: string }): ReactNode {
  const { people, account } = TEXT[language];
  return (
    <Form
      language={language}
      label={account.changePassword}
      onSubmit={(value) =>
        send('/change-password', { current: value('current'), password: value('password') }).then(() => account.changed)
      }
    >
      {/* It tells a password manager which password to update. */}
      <input hidden readOnly autoComplete="username" value={email} />
      <Password label={people.currentPassword} />
      <NewPassword language={language} label={people.newPassword} />
    </Form>
  );
}

export function DeleteAccountForm({ language }: InLanguage): ReactNode {
  const { people, account } = TEXT[language];
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  const next = dashboardPath(language, '/sign-in?done=deleted');
  return (
    <>
      <Form language={language} label={account.delete} isDangerous onSubmit={async () => setOpen(true)} />
      {isOpen && (
        <Dialog title={account.delete} onClose={close}>
          <Form
            language={language}
            label={account.deleteForGood}
            onCancel={close}
            onSubmit={(value) => send('/delete-account', { password: value('current') }).then(() => leaveFor(next))}
          >
            <p>{account.deleteHint}</p>
            <Password label={people.password} />
          </Form>
        </Dialog>
      )}
    </>
  );
}

export function SignOutForm({ language }: InLanguage): ReactNode {
  const [error, setError] = useState<string>();
  const signOut = (): Promise<void> =>
    send('/sign-out').then(
      () => leaveFor(dashboardPath(language, '/sign-in')),
      (failure: unknown) => setError(describeFailure(failure, language)),
    );
  return (
    <>
      <button type="button" className="button small" disabled={!useHydrated()} onClick={signOut}>
        {TEXT[language].signOut}
      </button>
      {error && <span role="alert">{error}</span>}
    </>
  );
}
