/** "1 key", or "1,200 keys". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en-CA')} ${count === 1 ? one : many}`;
}

/** "2, 3, 5", or "2, 3…" if there are more than `most`. */
export function firstFew(items: readonly (string | number)[], most = 8): string {
  return `${items.slice(0, most).join(', ')}${items.length > most ? '…' : ''}`;
}
