import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ApiServer, startEtcd } from './api-server.ts';
import { requireBinaries } from './binaries.ts';
import type { ApiClient, KubeObject } from './client.ts';
import { Creator, type CreateOptions } from './create.ts';
import { installCustomKind, type CustomKind } from './custom-kinds.ts';
import { kubeconfigFor } from './kubeconfig.ts';
import { reservePorts, type Ports } from './ports.ts';
import { Processes, type ComponentOptions } from './processes.ts';
import { createAccount, grant, type TestUser, type UserRights } from './users.ts';

export interface SchedulerOptions extends ComponentOptions {
  /** Fields of a KubeSchedulerConfiguration, such as `profiles` and `extenders`. */
  readonly config?: Readonly<Record<string, unknown>>;
}

export interface ControllerManagerOptions extends ComponentOptions {
  /** Unless given, the two that evict for taints. */
  readonly controllers?: readonly string[];
}

export interface ClusterOptions {
  /** The context's name in every kubeconfig. `test-cluster` unless given. */
  readonly name?: string;
  readonly etcd?: ComponentOptions;
  readonly apiServer?: ComponentOptions;
  readonly scheduler?: boolean | SchedulerOptions;
  readonly controllerManager?: boolean | ControllerManagerOptions;
}

// The first evicts nothing unless the second runs too.
const EVICTION_CONTROLLERS = ['taint-eviction-controller', 'node-lifecycle-controller'];

interface Parts {
  readonly name: string;
  readonly folder: string;
  readonly ports: Ports;
  readonly processes: Processes;
  readonly apiServer: ApiServer;
  readonly etcd: string;
}

/** A real control plane on loopback. It has no kubelet: nodes and pods have the status that a test writes. */
export class TestCluster {
  readonly context: string;
  /** Removed when the cluster stops, so a test may keep its own files there. */
  readonly folder: string;
  readonly server: string;
  readonly etcd: string;
  readonly caFile: string;
  /** The admin's token, kubeconfig path and client. */
  readonly token: string;
  readonly kubeconfig: string;
  readonly api: ApiClient;
  readonly #parts: Parts;
  readonly #creator: Creator;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.context = parts.name;
    this.folder = parts.folder;
    this.server = parts.apiServer.url;
    this.etcd = parts.etcd;
    this.caFile = parts.apiServer.caFile;
    this.token = parts.apiServer.token;
    this.kubeconfig = this.#writeKubeconfig('admin', this.token);
    this.api = parts.apiServer.client();
    this.#creator = new Creator(this.api);
  }

  #writeKubeconfig(user: string, token: string, namespace?: string): string {
    const path = join(this.folder, `${user}.kubeconfig`);
    const cluster = {
      server: this.server,
      'certificate-authority-data': readFileSync(this.caFile, 'base64'),
    };
    writeFileSync(path, kubeconfigFor(this.context, cluster, { token }, namespace), { mode: 0o600 });
    return path;
  }

  /** Also makes missing namespaces and custom kinds, writes each status, and points owners at their real UIDs. */
  create(objects: readonly object[], options?: CreateOptions): Promise<void> {
    return this.#creator.create(objects as readonly KubeObject[], options);
  }

  installCustomKind(custom: CustomKind): Promise<void> {
    return installCustomKind(this.api, custom);
  }

  /** `namespace` is the one in the user's context. */
  async addUser(name: string, options: UserRights & { readonly namespace?: string } = {}): Promise<TestUser> {
    const account = await createAccount(this.api, name);
    await this.grant(account.username, options);
    return { ...account, kubeconfig: this.#writeKubeconfig(name, account.token, options.namespace) };
  }

  grant(username: string, rights: UserRights): Promise<void> {
    return grant(this.api, username, rights);
  }

  /** Runs kubectl as the admin and gives its output. Rejects when it fails. */
  async kubectl(...args: readonly string[]): Promise<string> {
    const own = [`--kubeconfig=${this.kubeconfig}`, `--cache-dir=${join(this.folder, 'kubectl-cache')}`];
    const { stdout } = await promisify(execFile)(join(requireBinaries(), 'kubectl'), [...own, ...args], {
      maxBuffer: 2 ** 29,
    });
    return stdout;
  }

  /** What a program has written since it last started, such as `kube-scheduler`. */
  log(program: string): string {
    return this.#parts.processes.log(program);
  }

  /** Replaces a running scheduler. */
  startScheduler(options: SchedulerOptions = {}): Promise<void> {
    const path = join(this.folder, 'scheduler.json');
    const config = {
      apiVersion: 'kubescheduler.config.k8s.io/v1',
      kind: 'KubeSchedulerConfiguration',
      clientConnection: { kubeconfig: this.kubeconfig, qps: 1000, burst: 2000 },
      leaderElection: { leaderElect: false },
      ...options.config,
    };
    writeFileSync(path, JSON.stringify(config));
    return this.#parts.processes.start(
      'kube-scheduler',
      [`--config=${path}`, '--secure-port=0'],
      options,
      () => this.log('kube-scheduler').includes('Starting Kubernetes Scheduler'),
    );
  }

  stopScheduler(): Promise<void> {
    return this.#parts.processes.stop('kube-scheduler');
  }

  /** Replaces a running controller manager. */
  startControllerManager(options: ControllerManagerOptions = {}): Promise<void> {
    const flags = [
      `--kubeconfig=${this.kubeconfig}`,
      `--controllers=${(options.controllers ?? EVICTION_CONTROLLERS).join(',')}`,
      '--leader-elect=false',
      '--secure-port=0',
      '--kube-api-qps=500',
      '--kube-api-burst=1000',
      // No kubelet sends heartbeats, and the nodes must not be marked unreachable for that.
      '--node-monitor-grace-period=24h',
      '--node-startup-grace-period=24h',
    ];
    return this.#parts.processes.start('kube-controller-manager', flags, options, () =>
      this.log('kube-controller-manager').includes('Started controller'),
    );
  }

  stopControllerManager(): Promise<void> {
    return this.#parts.processes.stop('kube-controller-manager');
  }

  stopApiServer(): Promise<void> {
    return this.#parts.processes.stop('kube-apiserver');
  }

  /** Starts it again at the same address, killing it first if it runs. */
  restartApiServer(): Promise<void> {
    return this.#parts.apiServer.start();
  }

  async stop(): Promise<void> {
    this.api.close();
    await this.#parts.processes.close();
    this.#parts.ports.release();
  }
}

export async function startCluster(options: ClusterOptions = {}): Promise<TestCluster> {
  const { name = 'test-cluster', scheduler, controllerManager } = options;
  const binaries = requireBinaries();
  const ports = await reservePorts();
  const folder = mkdtempSync(join(tmpdir(), 'taintmap-cluster-'));
  const processes = new Processes(binaries, folder);
  try {
    const etcd = await startEtcd(processes, folder, ports, options.etcd ?? {});
    const apiServer = new ApiServer(processes, folder, ports, options.apiServer ?? {});
    await apiServer.start();
    const cluster = new TestCluster({ name, folder, ports, processes, apiServer, etcd });
    await Promise.all([
      scheduler && cluster.startScheduler(scheduler === true ? {} : scheduler),
      controllerManager &&
        cluster.startControllerManager(controllerManager === true ? {} : controllerManager),
    ]);
    return cluster;
  } catch (error) {
    await processes.close();
    ports.release();
    throw error;
  }
}
