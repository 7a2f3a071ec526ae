import { useLocation } from '@tanstack/react-router';
import { useEffect, useSyncExternalStore, type ReactNode } from 'react';
import { formatCount } from '@taintmap/core';
import { statuses } from '../api/status.ts';
import { UserMenu } from '../sign-in/user-menu.tsx';
import { linkToView } from '../state/link.ts';
import { SCREENS, useSource } from '../state/location.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { ScreenLink } from '../ui/screen-link.tsx';
import { Banners } from './banners.tsx';
import styles from './header.module.css';
import { Logo } from './logo.tsx';
import { SCREEN_NAMES } from './screen-names.ts';
import { SourceState } from './source-state.tsx';
import { SourceSwitcher } from './source-switcher.tsx';
import { ThemeMenu } from './theme-menu.tsx';
import { useSourceLooks } from './use-source-looks.ts';

export function Header({ actions }: { readonly actions?: ReactNode }): ReactNode {
  const source = useSource();
  const status = useSyncExternalStore(statuses.subscribe, () => statuses.get().get(source));
  const path = useLocation({ select: ({ pathname }) => pathname });
  const current = SCREENS.find((screen) => path.endsWith(`/${screen}`)) ?? 'matrix';
  const name = status?.name ?? source;
  const { label, colour } = useSourceLooks()(name);
  const pending = status ? status.counts.pending - status.counts.starting : 0;
  useEffect(() => {
    document.title = `${SCREEN_NAMES[current]} · ${label} · taintmap`;
  }, [current, label]);
  return (
    <header className={styles.header} style={{ borderTopColor: colour }}>
      <div className={styles.bar}>
        <span className={styles.brand}>
          <Logo />
          <span>taintmap</span>
        </span>
        <SourceSwitcher name={name} screen={current} />
        <nav className={styles.screens} aria-label="Screens">
          {SCREENS.map((screen) => (
            <ScreenLink key={screen} screen={screen} className={styles.screen}>
              {SCREEN_NAMES[screen]}
              {screen === 'pending' && pending > 0 && (
                <span className={styles.count}>{formatCount(pending)}</span>
              )}
            </ScreenLink>
          ))}
        </nav>
        {status && <SourceState status={status} />}
        <div className={styles.actions}>
          {actions}
          <CopyButton icon="link" label="Copy a link to this view" text={linkToView} iconOnly />
          <ThemeMenu />
          <UserMenu />
        </div>
      </div>
      {status && <Banners status={status} />}
    </header>
  );
}
