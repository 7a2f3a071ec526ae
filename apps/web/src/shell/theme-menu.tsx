import type { ReactNode } from 'react';
import { useStore } from '../state/store.ts';
import { IconButton } from '../ui/button.tsx';
import { Menu, MenuItem } from '../ui/menu.tsx';
import { chooseTheme, theme, themeChoice } from '../ui/theme.ts';

const CHOICES = [
  ['system', 'Follow the system'],
  ['light', 'Light'],
  ['dark', 'Dark'],
] as const;

export function ThemeMenu(): ReactNode {
  const icon = useStore(theme) === 'dark' ? 'moon' : 'sun';
  return (
    <Menu
      placement="bottom end"
      selected={useStore(themeChoice)}
      trigger={<IconButton icon={icon} label="Theme" />}
    >
      {CHOICES.map(([choice, label]) => (
        <MenuItem key={choice} id={choice} onAction={() => chooseTheme(choice)}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}
