import { type ReactNode, useState } from 'react';
import { CopyButton } from '@/app/components/copy-button';
import type { NewKey } from '@/lib/accounts/keys';
import { Dialog } from '../dialog';
import { Scroller, Segments, Toolbar } from '../parts';
import { type InLanguage, TEXT } from '../text';
import styles from './keys.module.css';
import { firstCall, snippetsFor, type Target } from './snippets';

type KeyProps = InLanguage & { made: NewKey; target: Target };

function Snippets({ language, made, target }: KeyProps): ReactNode {
  const text = TEXT[language].keys;
  const kinds = snippetsFor(made, target);
  const [kind, setKind] = useState('curl');
  const [client, setClient] = useState('');
  const variants = kinds.get(kind) ?? [];
  const { name, code = '', file } = variants.find(({ name }) => name === client) ?? variants[0] ?? {};
  return (
    <>
      <Toolbar>
        <Segments label={text.use}>
          {[...kinds.keys()].map((each) => (
            <button key={each} type="button" aria-current={each === kind} onClick={() => setKind(each)}>
              {each}
            </button>
          ))}
        </Segments>
        {variants.length > 1 && (
          <select aria-label={text.mcpClient} value={name} onChange={({ target }) => setClient(target.value)}>
            {variants.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
      </Toolbar>
      <div className={styles.snippet}>
        <Toolbar>
          <p className="quiet">{file ? text.inFile(file) : kind === 'JavaScript' ? text.inScript : text.inTerminal}</p>
          <CopyButton text={code} language={language} />
        </Toolbar>
        <Scroller label={name ?? kind}>
          <pre>
            <code>{code}</code>
          </pre>
        </Scroller>
      </div>
    </>
  );
}

function TestCall({ language, made, target }: KeyProps): ReactNode {
  const { keys: text, failures, loading } = TEXT[language];
  const [outcome, setOutcome] = useState('');
  async function call(): Promise<void> {
    setOutcome(loading);
    const response = await fetch(firstCall(made, target).url, {
      headers: { authorization: `Bearer ${made.key}` },
    }).catch(() => undefined);
    setOutcome(response ? (response.ok ? text.worked : text.refused(response.status)) : failures.offline);
  }
  return (
    <>
      <button type="button" className="button" onClick={call}>
        {text.tryIt}
      </button>
      <span role="status" data-worked={outcome === text.worked}>
        {outcome}
      </span>
    </>
  );
}

export function NewKeyDialog({ onClose, ...props }: KeyProps & { onClose: () => void }): ReactNode {
  const { language, made } = props;
  const text = TEXT[language].keys;
  return (
    <Dialog title={text.readyTitle} isWide onClose={onClose}>
      <div className={styles.made}>
        <p className="notice warning">{text.shownOnce}</p>
        <div className={styles.secret}>
          <code>{made.key}</code>
          <CopyButton text={made.key} language={language} />
        </div>
        <h3>{text.use}</h3>
        <Snippets {...props} />
        <div className={styles.closing}>
          {made.origins.length === 0 && <TestCall {...props} />}
          <button type="button" className="button primary" onClick={onClose}>
            {text.done}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
