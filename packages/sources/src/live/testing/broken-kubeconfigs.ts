import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kubeconfigFor } from '@taintmap/test-cluster';
import { makeCertificate } from './certificates.ts';

/** The four ways to get no data, each with the words of its message and of its next step. */
export const BREAKAGES = {
  unreachable: ['Cannot reach the cluster at', 'your network, VPN or proxy'],
  'bad-certificate': ['is not trusted', 'Fetch a fresh kubeconfig'],
  credentials: ['expired or not valid', 'Log in again'],
  forbidden: ['is forbidden to list nodes or pods', 'Ask a cluster administrator'],
};

/** A path. It reaches the cluster through a fault proxy, which for `unreachable` cuts every request. */
export function brokenKubeconfig(cluster, proxy, breakage) {
  if (breakage === 'unreachable') {
    proxy.inject(
      () => true,
      (call) => call.cut(),
    );
  }
  const trust =
    breakage === 'bad-certificate'
      ? { 'certificate-authority-data': btoa(makeCertificate('another').cert) }
      : { 'certificate-authority': cluster.caFile };
  const user = {
    token: breakage === 'credentials' ? 'lapsed' : cluster.token,
    as: breakage === 'forbidden' ? 'nobody' : undefined,
  };
  const path = join(cluster.folder, `${breakage}.kubeconfig`);
  writeFileSync(path, kubeconfigFor(cluster.context, { server: proxy.server, ...trust }, user));
  return path;
}
