import { createStore } from '../state/store.ts';
import type { Given } from './gather.ts';

/** The dialog for files, while it is open. */
export const uploadRequest = createStore<
  | {
      readonly given?: Promise<Given[]>;
      /** The files are compared with the source on screen, which stays open. */
      readonly isCompared?: boolean;
    }
  | undefined
>(undefined);
