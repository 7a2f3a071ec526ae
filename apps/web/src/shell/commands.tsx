import { useEffect, useState, type ReactNode } from 'react';
import { SCREENS, useOpenScreen } from '../state/location.ts';
import { useShortcuts } from '../state/shortcuts.ts';
import { IconButton } from '../ui/button.tsx';
import { COMMAND_KEY } from './command-key.ts';
import { lazyPart } from './lazy-part.tsx';
import { Palette } from './palette.tsx';

const HelpDialog = lazyPart(() => import('./help-dialog.tsx'));

/** The keys that work on every screen, with the palette and the help that they open. */
export function Commands(): ReactNode {
  const [shown, setShown] = useState<'palette' | 'help'>();
  const openScreen = useOpenScreen();
  const [close, showHelp] = [() => setShown(undefined), () => setShown('help')];
  useShortcuts({
    ...Object.fromEntries(SCREENS.map((screen, index) => [index + 1, () => openScreen(screen)])),
    '?': showHelp,
    '/': () => document.querySelector<HTMLElement>('main input[type=search]')?.focus(),
  });
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'k' || !(event.ctrlKey || event.metaKey) || event.altKey) return;
      event.preventDefault();
      // Leaving by the palette would lose what has been typed into another dialog.
      const isBusy = document.querySelector('[role=dialog]') !== null;
      setShown(isBusy ? undefined : 'palette');
    };
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);
  return (
    <>
      <IconButton
        icon="search"
        label="Find anything"
        tooltip={`Find anything (${COMMAND_KEY} K)`}
        onPress={() => setShown('palette')}
      />
      <IconButton icon="help" label="Help and keyboard shortcuts" onPress={showHelp} />
      {/* Not loaded lazily: what is typed straight after the key would be taken for shortcuts. */}
      {shown === 'palette' && <Palette onClose={close} onHelp={showHelp} />}
      {shown === 'help' && <HelpDialog onClose={close} />}
    </>
  );
}
