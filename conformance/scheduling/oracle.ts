import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { waitFor, type TestCluster } from '@taintmap/test-cluster';

export interface Verdict {
  readonly feasibleNodes: readonly string[];
  readonly message: string | null;
}

export interface ApiPod {
  readonly metadata: { readonly name: string; readonly namespace: string; readonly labels?: object };
  readonly spec: {
    readonly nodeName?: string;
    readonly volumes?: readonly { readonly ephemeral?: object }[];
  };
  readonly status?: {
    readonly nominatedNodeName?: string;
    readonly conditions?: readonly { readonly type: string; readonly message?: string }[];
  };
}

export function podId({ namespace, name }: ApiPod['metadata']): string {
  return `${namespace}/${name}`;
}

/** By node: the UIDs of the victims, sorted, and how many of them break a budget. */
export type Candidates = Readonly<Record<string, { victims: string[]; budgetViolations: number }>>;

interface PreemptionRequest {
  readonly Pod: ApiPod;
  readonly NodeNameToMetaVictims: Readonly<
    Record<string, { Pods: { UID: string }[]; NumPDBViolations: number }>
  >;
}

/**
 * The real scheduler with an extender, which is told each pod's feasible nodes and its candidates for preemption,
 * and refuses them all.
 */
export class Oracle {
  /** By `podId`. */
  readonly candidates = new Map<string, Candidates>();
  /** The one pod whose candidates are let through. */
  preemptor: string | undefined;
  readonly #cluster: TestCluster;
  readonly #offered = new Map<string, Set<string>>();
  readonly #extender: Server;

  constructor(cluster: TestCluster) {
    this.#cluster = cluster;
    this.#extender = createServer((request, response) => {
      json(request).then(
        (body) =>
          response.end(
            request.url === '/preempt'
              ? this.#noteCandidates(body as PreemptionRequest)
              : this.#refuse(body as { Pod: ApiPod; NodeNames: string[] }),
          ),
        () => response.destroy(),
      );
    });
  }

  #refuse({ Pod: pod, NodeNames: names }: { Pod: ApiPod; NodeNames: string[] }): string {
    // A nominated node is offered by itself first, and then with the rest.
    const id = podId(pod.metadata);
    this.#offered.set(id, new Set([...(this.#offered.get(id) ?? []), ...names]));
    return JSON.stringify({
      NodeNames: [],
      FailedNodes: Object.fromEntries(names.map((name) => [name, 'recorded'])),
    });
  }

  #noteCandidates({ Pod: pod, NodeNameToMetaVictims: byNode }: PreemptionRequest): string {
    const id = podId(pod.metadata);
    const entries = Object.entries(byNode).map(
      ([node, { Pods, NumPDBViolations }]) =>
        [
          node,
          { victims: Pods.map(({ UID }) => UID).toSorted(), budgetViolations: NumPDBViolations },
        ] as const,
    );
    this.candidates.set(id, Object.fromEntries(entries));
    return JSON.stringify({ NodeNameToMetaVictims: id === this.preemptor ? byNode : {} });
  }

  async start(flags: readonly string[] = []): Promise<void> {
    await once(this.#extender.listen(0, '127.0.0.1'), 'listening');
    const { port } = this.#extender.address() as AddressInfo;
    await this.#cluster.startScheduler({
      flags,
      config: {
        percentageOfNodesToScore: 100,
        podInitialBackoffSeconds: 600,
        podMaxBackoffSeconds: 600,
        profiles: [
          {
            schedulerName: 'default-scheduler',
            plugins: { postFilter: { disabled: [{ name: 'DynamicResources' }] } },
          },
        ],
        extenders: [
          {
            urlPrefix: `http://127.0.0.1:${port}`,
            filterVerb: 'filter',
            preemptVerb: 'preempt',
            nodeCacheCapable: true,
            httpTimeout: '60s',
          },
        ],
      },
    });
  }

  #verdictOf(pod: ApiPod): Verdict | undefined {
    const message = pod.status?.conditions?.find(({ type }) => type === 'PodScheduled')?.message;
    if (message === undefined) return undefined;
    const feasibleNodes = [...(this.#offered.get(podId(pod.metadata)) ?? [])].toSorted();
    return {
      feasibleNodes,
      message: feasibleNodes.length > 0 ? null : message.replace(/ preemption: .*/, ''),
    };
  }

  /** Every unbound pod with its verdict, by `podId`, once the scheduler has tried them all. */
  verdicts(): Promise<Map<string, Verdict & { readonly pod: ApiPod }>> {
    return waitFor('the scheduler to try every pod', async () => {
      const { items } = await this.#cluster.api.get<{ items: ApiPod[] }>(
        '/api/v1/pods?fieldSelector=spec.nodeName=',
      );
      const judged = items.flatMap((pod) => {
        const verdict = this.#verdictOf(pod);
        return verdict ? [[podId(pod.metadata), { ...verdict, pod }] as const] : [];
      });
      return judged.length === items.length ? new Map(judged) : undefined;
    });
  }

  /** Makes a pod, and removes it once it has its verdict. */
  async probe(pod: Pick<ApiPod, 'metadata' | 'spec'>): Promise<Verdict> {
    const { api } = this.#cluster;
    const pods = `/api/v1/namespaces/${pod.metadata.namespace}/pods`;
    const path = `${pods}/${pod.metadata.name}`;
    await api.post(pods, pod);
    const verdict = await waitFor(`a verdict on ${path}`, async () =>
      this.#verdictOf(await api.get<ApiPod>(path)),
    );
    await api.delete(path);
    return verdict;
  }

  close(): void {
    this.#extender.close().closeAllConnections();
  }
}
