import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Long enough for a browser that has yet to start. */
const KEPT_MS = 60_000;

type Opener = (page: string) => readonly [string, ...string[]];

const onWindows: Opener = (page) => ['rundll32.exe', 'url.dll,FileProtocolHandler', page];

function findOpener(): Opener | undefined {
  const { BROWSER, DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
  if (BROWSER) return BROWSER === 'none' ? undefined : (page) => [BROWSER, pathToFileURL(page).href];
  if (process.platform === 'darwin') return (page) => ['open', page];
  if (process.platform === 'win32') return onWindows;
  if (WSL_DISTRO_NAME) return (page) => onWindows(`//wsl$/${WSL_DISTRO_NAME}${page}`.replaceAll('/', '\\'));
  return DISPLAY || WAYLAND_DISPLAY ? (page) => ['xdg-open', page] : undefined;
}

/** A page that leads to the link, in a folder that only the user can enter. It is soon deleted. */
function writeRedirect(link: string): string {
  // A browser that is a snap, as Ubuntu's are, has a /tmp of its own and reads no hidden folder.
  const parent = existsSync(join(homedir(), 'snap')) ? homedir() : tmpdir();
  const folder = mkdtempSync(join(parent, 'taintmap-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  process.once('exit', remove);
  setTimeout(remove, KEPT_MS).unref();
  const page = join(folder, 'open.html');
  const html = `<!doctype html><meta http-equiv="refresh" content="0;url=${link}"><a href="${link}">Open taintmap</a>\n`;
  writeFileSync(page, html, { mode: 0o600 });
  return page;
}

/** Every user of a machine can read a command line, so the browser gets a file in place of the link and its token. */
export function openBrowser(link: string): void {
  const opener = findOpener();
  if (!opener) return;
  try {
    const [command, ...args] = opener(writeRedirect(link));
    spawn(command, args, { stdio: 'ignore', detached: true })
      .on('error', () => undefined)
      .unref();
  } catch {
    // The address has been printed, so a browser that fails to open is no error.
  }
}
