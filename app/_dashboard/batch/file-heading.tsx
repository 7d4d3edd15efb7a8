import { type ReactNode, useEffect, useRef } from 'react';
import { Toolbar } from '../parts';
import { type InLanguage, TEXT } from '../text';

/** It takes the focus, since the control that had it has gone with the step before. */
export function FileHeading({
  language,
  fileName,
  onStartOver,
}: InLanguage & { fileName: string; onStartOver: () => void }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <Toolbar>
      <h2 ref={heading} tabIndex={-1} style={{ outline: 0 }}>
        {fileName}
      </h2>
      <button type="button" className="button small" onClick={onStartOver}>
        {TEXT[language].batch.another}
      </button>
    </Toolbar>
  );
}
