import { readStored, writeStored } from '../state/storage.ts';
import { createStore } from '../state/store.ts';

const KEY = 'taintmap.theme';

export type Theme = 'light' | 'dark';
export type ThemeChoice = Theme | 'system';

export const themeChoice = createStore<ThemeChoice>('system');
/** The theme in force, for what CSS cannot paint. */
export const theme = createStore<Theme>('light');

export function chooseTheme(choice: ThemeChoice): void {
  writeStored('localStorage', KEY, choice);
  themeChoice.set(choice);
}

export function watchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const choice = themeChoice.get();
    const systemTheme = system.matches ? 'dark' : 'light';
    const next = choice === 'system' ? systemTheme : choice;
    document.documentElement.dataset.theme = next;
    theme.set(next);
  };
  const stored = readStored('localStorage', KEY);
  if (stored === 'light' || stored === 'dark') themeChoice.set(stored);
  themeChoice.subscribe(apply);
  system.addEventListener('change', apply);
  apply();
}
