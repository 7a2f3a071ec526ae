import { spawn } from 'node:child_process';

function opener(url: string): readonly [string, ...string[]] | undefined {
  const { BROWSER, DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
  if (BROWSER) return BROWSER === 'none' ? undefined : [BROWSER, url];
  if (process.platform === 'darwin') return ['open', url];
  if (process.platform === 'win32' || WSL_DISTRO_NAME)
    return ['rundll32.exe', 'url.dll,FileProtocolHandler', url];
  return DISPLAY || WAYLAND_DISPLAY ? ['xdg-open', url] : undefined;
}

/** The link has been printed, so a browser that fails to open is no error. */
export function openBrowser(url: string): void {
  const [command, ...args] = opener(url) ?? [];
  if (command === undefined) return;
  spawn(command, args, { stdio: 'ignore', detached: true })
    .on('error', () => undefined)
    .unref();
}
