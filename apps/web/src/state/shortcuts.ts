import { useEffect, useEffectEvent } from 'react';

function isTyping({ target }: KeyboardEvent): boolean {
  const busy = 'input:not([type=checkbox]), textarea, [role=dialog], [role=menu], [role=listbox]';
  return target instanceof Element && target.closest(busy) !== null;
}

/** Single keys, which do nothing while the user types or a dialog is open. */
export function useShortcuts(actions: Readonly<Record<string, () => void>>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const isTaken =
      event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTyping(event);
    if (isTaken || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]?.();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}
