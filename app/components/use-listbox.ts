'use client';

import { type ComponentProps, type KeyboardEvent, useEffect, useId, useState } from 'react';

interface Listbox {
  input: ComponentProps<'input'>;
  list: (label: string) => ComponentProps<'div'>;
  option: (index: number) => ComponentProps<'div'>;
}

/** The keys and ARIA of a text box that suggests. `first` is the option that Enter takes, or -1 for none. */
export function useListbox<T>(options: T[], choose: (option: T) => void, first: 0 | -1): Listbox {
  const id = useId();
  const [moved, setMoved] = useState<{ options: T[]; index: number }>();
  const active = moved?.options === options ? moved.index : first;
  const current = options[active];
  useEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [id, active]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && current !== undefined) choose(current);
    else if (event.key === 'ArrowDown') setMoved({ options, index: (active + 1) % options.length });
    else if (event.key === 'ArrowUp') setMoved({ options, index: (active > 0 ? active : options.length) - 1 });
    else return;
    event.preventDefault();
  }

  return {
    input: {
      role: 'combobox',
      autoComplete: 'off',
      spellCheck: false,
      'aria-autocomplete': 'list',
      'aria-controls': id,
      'aria-expanded': options.length > 0,
      'aria-activedescendant': current === undefined ? undefined : `${id}-${active}`,
      onKeyDown,
    },
    list: (label) => ({ id, role: 'listbox', 'aria-label': label, hidden: options.length === 0 }),
    option: (index) => ({
      id: `${id}-${index}`,
      role: 'option',
      'aria-selected': index === active,
      // The text box keeps the focus.
      onMouseDown: (event) => event.preventDefault(),
      onClick: () => options[index] !== undefined && choose(options[index]),
    }),
  };
}
