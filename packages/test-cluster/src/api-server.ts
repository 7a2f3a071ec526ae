import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiClient } from './client.ts';
import type { Ports } from './ports.ts';
import type { ComponentOptions, Processes } from './processes.ts';

export async function startEtcd(
  processes: Processes,
  folder: string,
  ports: Ports,
  options: ComponentOptions,
): Promise<string> {
  const address = `http://127.0.0.1:${ports.etcd}`;
  const peer = `http://127.0.0.1:${ports.etcdPeer}`;
  const flags = [
    `--data-dir=${join(folder, 'etcd')}`,
    `--listen-client-urls=${address}`,
    `--advertise-client-urls=${address}`,
    `--listen-peer-urls=${peer}`,
    `--initial-advertise-peer-urls=${peer}`,
    `--initial-cluster=default=${peer}`,
    '--unsafe-no-fsync',
  ];
  const isHealthy = (): Promise<boolean> =>
    fetch(`${address}/health`).then(
      async (response) => (await response.text()).includes('"true"'),
      () => false,
    );
  await processes.start('etcd', flags, options, isHealthy);
  return address;
}

/** Keeps its address, certificate and admin token through restarts. */
export class ApiServer {
  readonly url: string;
  readonly token = randomUUID();
  readonly caFile: string;
  readonly #processes: Processes;
  readonly #flags: readonly string[];
  readonly #options: ComponentOptions;

  constructor(processes: Processes, folder: string, ports: Ports, options: ComponentOptions) {
    const [tokens, key] = [join(folder, 'tokens.csv'), join(folder, 'service-accounts.key')];
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    writeFileSync(tokens, `${this.token},admin,admin,system:masters\n`);
    writeFileSync(key, privateKey.export({ type: 'sec1', format: 'pem' }));
    this.url = `https://127.0.0.1:${ports.apiServer}`;
    this.caFile = join(folder, 'apiserver.crt');
    this.#processes = processes;
    this.#options = options;
    this.#flags = [
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      `--secure-port=${ports.apiServer}`,
      '--endpoint-reconciler-type=none',
      `--etcd-servers=http://127.0.0.1:${ports.etcd}`,
      `--cert-dir=${folder}`,
      `--token-auth-file=${tokens}`,
      '--authorization-mode=RBAC',
      '--allow-privileged=true',
      '--disable-admission-plugins=ServiceAccount,TaintNodesByCondition',
      '--service-cluster-ip-range=10.96.0.0/16',
      '--service-account-issuer=https://kubernetes.default.svc',
      `--service-account-key-file=${key}`,
      `--service-account-signing-key-file=${key}`,
    ];
  }

  client(): ApiClient {
    return new ApiClient(this.url, readFileSync(this.caFile, 'utf8'), this.token);
  }

  async #isReady(): Promise<boolean> {
    if (!existsSync(this.caFile)) return false;
    const api = this.client();
    try {
      const paths = ['/readyz', '/api/v1/namespaces/default', '/api/v1/namespaces/kube-system'];
      for (const path of paths) if ((await api.request('GET', path)).status !== 200) return false;
      return true;
    } catch {
      return false;
    } finally {
      api.close();
    }
  }

  start(): Promise<void> {
    return this.#processes.start('kube-apiserver', this.#flags, this.#options, () => this.#isReady());
  }
}
