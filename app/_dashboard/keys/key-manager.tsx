'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import type { KeySummary, NewKey } from '@/lib/accounts/keys';
import { Empty, Fold } from '../parts';
import { type InLanguage, TEXT } from '../text';
import { useHydrated } from '../use-hydrated';
import { KeySettingsDialog, RevokeDialog, RotateDialog } from './key-dialogs';
import { type KeyAction, KeyTable } from './key-table';
import styles from './keys.module.css';
import { NewKeyDialog } from './new-key-dialog';
import type { Target } from './snippets';

type Open = { dialog: 'create' } | { dialog: KeyAction; subject: KeySummary } | { dialog: 'new'; made: NewKey };

export function KeyManager({
  language,
  keys,
  now,
  target,
}: InLanguage & { keys: KeySummary[]; now: number; target: Target }): ReactNode {
  const text = TEXT[language].keys;
  const router = useRouter();
  const [open, setOpen] = useState<Open>();
  const working = keys.filter(({ state }) => state === 'active' || state === 'rotated');
  const ended = keys.filter((key) => !working.includes(key));
  function onClose(): void {
    setOpen(undefined);
    // Not sooner: a refresh that fails reloads the page, and a new key would be lost with it.
    router.refresh();
  }
  const shared = { language, onClose, onMade: (made: NewKey) => setOpen({ dialog: 'new', made }) };
  const create = (
    <button
      type="button"
      className="button primary"
      disabled={!useHydrated()}
      onClick={() => setOpen({ dialog: 'create' })}
    >
      {text.create}
    </button>
  );
  return (
    <>
      {working.length > 0 ? (
        <>
          <div className={styles.create}>{create}</div>
          <KeyTable
            language={language}
            label={text.working}
            keys={working}
            now={now}
            onAction={(dialog, subject) => setOpen({ dialog, subject })}
          />
        </>
      ) : (
        <Empty title={ended.length > 0 ? text.noneWorking : text.emptyTitle} lead={text.empty}>
          {create}
        </Empty>
      )}
      {ended.length > 0 && (
        <Fold summary={text.ended(ended.length)}>
          <KeyTable language={language} label={text.ended(ended.length)} keys={ended} now={now} />
        </Fold>
      )}
      {open?.dialog === 'create' && <KeySettingsDialog {...shared} />}
      {open?.dialog === 'edit' && <KeySettingsDialog {...shared} subject={open.subject} />}
      {open?.dialog === 'rotate' && <RotateDialog {...shared} subject={open.subject} />}
      {open?.dialog === 'revoke' && <RevokeDialog {...shared} subject={open.subject} />}
      {open?.dialog === 'new' && (
        <NewKeyDialog language={language} made={open.made} target={target} onClose={onClose} />
      )}
    </>
  );
}
