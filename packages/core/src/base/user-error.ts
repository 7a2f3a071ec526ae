export type ErrorCode =
  | 'invalid-input'
  | 'not-found'
  | 'too-large'
  | 'conflict'
  | 'read-only'
  | 'no-kubeconfig'
  | 'bad-kubeconfig'
  | 'unreachable'
  | 'bad-certificate'
  | 'credentials'
  | 'forbidden'
  | 'busy'
  | 'unavailable';

/** A failure that the user can act on. The message names the thing and the cause. */
export class UserError extends Error {
  override readonly name = 'UserError';
  readonly code: ErrorCode;
  /** What to do about it. */
  readonly next: string;

  constructor(code: ErrorCode, message: string, next: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.next = next;
  }
}
