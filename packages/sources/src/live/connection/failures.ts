import { kubectl, UserError, type ErrorCode } from '@taintmap/core';
import type { Target } from '../kubeconfig/target.ts';

interface Details {
  readonly status?: number;
  /** The API server's own words. */
  readonly said?: string;
  readonly retryAfterMs?: number;
  /** Trying again at once may well work. */
  readonly isTransient?: boolean;
  /** The connection carried nothing for too long, so others like it are suspect. */
  readonly isSilence?: boolean;
  readonly isUnreadable?: boolean;
  readonly cause?: unknown;
}

export class ApiFailure extends UserError {
  readonly details: Details;

  constructor(code: ErrorCode, message: string, next: string, details: Details = {}) {
    super(code, message, next, { cause: details.cause });
    this.details = details;
  }
}

export function detailsOf(error: unknown): Details {
  return error instanceof ApiFailure ? error.details : {};
}

export function hasStatus(error: unknown, ...statuses: readonly number[]): boolean {
  return statuses.includes(detailsOf(error).status ?? 0);
}

function kubectlCheck({ destination }: Target): string {
  return `\`${kubectl(destination, 'get', 'nodes')}\``;
}

function unreachable(target: Target, cause: string, details: Details): ApiFailure {
  return new ApiFailure(
    'unreachable',
    `Cannot reach the cluster at ${target.server}: ${cause}.`,
    `Check that the cluster is running, and your network, VPN or proxy. ${kubectlCheck(target)} tests the same connection.`,
    details,
  );
}

function refusedCredentials(target: Target, what: string, details: Details): ApiFailure {
  return new ApiFailure(
    'credentials',
    `The cluster at ${target.server} refused the ${what} of context "${target.context}": expired or not valid.`,
    `Log in again or renew them, until ${kubectlCheck(target)} works.`,
    details,
  );
}

export function awaitedCredentials(target: Target): ApiFailure {
  return new ApiFailure(
    'credentials',
    `The credentials of context "${target.context}" are being renewed, and have not come yet.`,
    `Finish any login that is waiting. ${kubectlCheck(target)} asks for the same credentials.`,
  );
}

export function silenceFailure(target: Target, ms: number): ApiFailure {
  return unreachable(target, `no answer for ${Math.ceil(ms / 1000)} s`, { isSilence: true });
}

export function proxyRefusal(target: Target, proxy: URL | undefined, status: number): ApiFailure {
  return unreachable(target, `the proxy ${proxy?.host} answered ${status}`, { isTransient: status >= 500 });
}

export function unreadableAnswer(target: Target, cause: unknown): ApiFailure {
  const reason = cause instanceof Error ? cause.message : String(cause);
  return new ApiFailure(
    'unavailable',
    `The answer from ${target.server} could not be read: ${reason}.`,
    'Check that this address is a Kubernetes API server, and any proxy in front of it.',
    { isTransient: true, isUnreadable: true, cause },
  );
}

export function statusFailure(
  target: Target,
  status: number,
  said: string,
  retryAfterMs?: number,
): ApiFailure {
  const details = {
    status,
    said,
    retryAfterMs,
    isTransient: status === 429 || status === 410 || status >= 500,
  };
  if (status === 401) return refusedCredentials(target, 'credentials', details);
  if (status === 403) {
    const next = 'Ask a cluster administrator for that permission, or choose another context with --context.';
    return new ApiFailure(
      'forbidden',
      `The cluster at ${target.server} forbids this: ${said}`,
      next,
      details,
    );
  }
  if (status === 410) {
    const message = `The cluster at ${target.server} no longer has the changes since the last read (410 Gone).`;
    return new ApiFailure('unavailable', message, 'Wait while it is read afresh.', details);
  }
  if (status === 429) {
    const message = `The cluster at ${target.server} is limiting requests (429 Too Many Requests).`;
    return new ApiFailure('unavailable', message, 'Wait until it is less busy.', details);
  }
  const next = details.isTransient
    ? `Wait for it to recover. ${kubectlCheck(target)} shows whether it has.`
    : "Check that the kubeconfig's server address, with its path, is that of a Kubernetes API server.";
  return new ApiFailure(
    'unavailable',
    `The cluster at ${target.server} answered ${status}: ${said}`,
    next,
    details,
  );
}

const NETWORK_CAUSES: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection was cut',
  EPIPE: 'the connection was cut',
  ENOTFOUND: 'its name is not in DNS',
  EAI_AGAIN: 'DNS does not answer',
  ETIMEDOUT: 'the connection timed out',
  EHOSTUNREACH: 'there is no route to it',
  ENETUNREACH: 'there is no route to it',
  EPROTO: 'the TLS handshake failed',
};

function certificateAdvice(code: string): string {
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID')
    return 'Use an address that the certificate names, or set tls-server-name in the kubeconfig.';
  if (code === 'CERT_HAS_EXPIRED' || code === 'CERT_NOT_YET_VALID')
    return "Check this machine's clock, or have the API server's certificate renewed.";
  return "Fetch a fresh kubeconfig, or set its certificate-authority to the cluster's own.";
}

export function networkFailure(target: Target, cause: unknown, proxy?: URL): UserError {
  if (cause instanceof UserError) return cause;
  const { code = '', message } = cause as NodeJS.ErrnoException;
  // An alert comes from the other side, so it is about our certificate and not the server's.
  if (/alert.*(certificate|unknown.ca)/i.test(`${code} ${message}`))
    return refusedCredentials(target, 'client certificate and key', { cause });
  if (/CERT|UNABLE_TO_VERIFY|INVALID_CA|INVALID_PURPOSE/.test(code)) {
    const text = `The certificate of the cluster at ${target.server} is not trusted: ${message.trim()}.`;
    return new ApiFailure('bad-certificate', text, certificateAdvice(code), { cause });
  }
  const reason = (NETWORK_CAUSES[code] ?? message) + (proxy ? ` (through the proxy ${proxy.host})` : '');
  return unreachable(target, reason, { cause, isTransient: code === 'ECONNRESET' || code === 'EPIPE' });
}
