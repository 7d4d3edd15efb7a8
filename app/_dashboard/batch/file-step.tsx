import { type DragEvent, type ReactNode, useState } from 'react';
import { type InLanguage, TEXT } from '../text';
import { useHydrated } from '../use-hydrated';
import styles from './batch.module.css';

export function FileStep({
  language,
  reading,
  onFile,
}: InLanguage & { reading?: string; onFile: (file: File) => void }): ReactNode {
  const text = TEXT[language].batch;
  const [isOver, setOver] = useState(false);
  const take = (files: FileList | null): void => void (files?.[0] && onFile(files[0]));
  function drag(event: DragEvent): void {
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') take(event.dataTransfer.files);
  }
  return (
    <label className={styles.drop} data-over={isOver} onDragOver={drag} onDragLeave={drag} onDrop={drag}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M12 15V4M8 8l4-4 4 4M4 14v6h16v-6" />
      </svg>
      <strong role="status">{reading ? text.reading(reading) : text.drop}</strong>
      {reading ? (
        <progress aria-label={text.reading(reading)} />
      ) : (
        <span className="button primary">{text.choose}</span>
      )}
      <small className="quiet">{text.limits}</small>
      <input
        type="file"
        className="visually-hidden"
        accept=".csv,.tsv,.txt,.xlsx"
        disabled={!useHydrated()}
        onChange={({ target }) => {
          take(target.files);
          // So that the same file, once mended, can be chosen again.
          target.value = '';
        }}
      />
    </label>
  );
}
