import { type InputHTMLAttributes, type ReactNode, useId } from 'react';
import styles from './form.module.css';

interface Labelled {
  label: string;
  hint?: string;
}

type Control = (props: { id: string; 'aria-describedby': string | undefined }) => ReactNode;

export function Field({ label, hint, children }: Labelled & { children: Control }): ReactNode {
  const id = useId();
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Input({ label, hint, ...input }: Labelled & InputHTMLAttributes<HTMLInputElement>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => <input {...control} {...input} />}
    </Field>
  );
}

export function Choice({ label, ...input }: { label: string } & InputHTMLAttributes<HTMLInputElement>): ReactNode {
  return (
    <label className={styles.choice}>
      <input type="checkbox" {...input} />
      {label}
    </label>
  );
}

export function Choices({ label, hint, children }: Labelled & { children: ReactNode }): ReactNode {
  return (
    <fieldset className={styles.field}>
      <legend>{label}</legend>
      <div className={styles.choices}>{children}</div>
      {hint && <small>{hint}</small>}
    </fieldset>
  );
}
