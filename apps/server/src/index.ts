export type { Log } from './log.ts';
export { startServer } from './server.ts';
export type { SignInSettings } from './settings.ts';
export type { Offer } from './sources/registry.ts';
