import { setTimeout } from 'node:timers/promises';
import type { TestCluster } from '@taintmap/test-cluster';
import { store } from './etcd.ts';
import type { Shape } from './nodes.ts';
import { benchPod, podName, REPLICAS, workloadAt, workloadCount } from './objects.ts';

const CHANGES_A_SECOND = 200;
/** Divides `REPLICAS`. */
const REPLACED_AT_ONCE = 5;

/** Rolls out one workload after another, each pod replaced by one that is unlike any before it. */
export class Churn {
  readonly #cluster: TestCluster;
  readonly #shape: Shape;
  #replaced = 0;
  #changes = 0;
  #elapsedMs = 0;

  constructor(cluster: TestCluster, shape: Shape) {
    this.#cluster = cluster;
    this.#shape = shape;
  }

  /** The changes a second that this machine managed. */
  get rate(): number {
    return (1000 * this.#changes) / this.#elapsedMs;
  }

  /** Gives the number of changes. */
  async #step(): Promise<number> {
    const rollout = Math.floor(this.#replaced / REPLICAS);
    const count = workloadCount(this.#shape);
    const workload = workloadAt(rollout % count, this.#shape.namespaces);
    const release = Math.floor(rollout / count);
    const replicas = Array.from({ length: REPLACED_AT_ONCE }, () => this.#replaced++ % REPLICAS)
      // The Pending pods keep their names, by which they are asked about.
      .filter((replica) => replica < REPLICAS - 1 || !workload.hasPending);
    const old = replicas.map((replica) => ({
      kind: 'Pod',
      metadata: { namespace: workload.namespace, name: podName(workload, replica, release) },
    }));
    const made = replicas.map((replica) => benchPod(workload, replica, this.#shape, release + 1));
    await store(this.#cluster, made, old);
    return 2 * replicas.length;
  }

  /** Changes pods for as long as `work` lasts. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    let isOver = false;
    const start = performance.now();
    let changes = 0;
    const change = async (): Promise<void> => {
      while (!isOver) {
        changes += await this.#step();
        await setTimeout(start + (1000 * changes) / CHANGES_A_SECOND - performance.now());
      }
    };
    const [result] = await Promise.all([work().finally(() => (isOver = true)), change()]);
    this.#changes += changes;
    this.#elapsedMs += performance.now() - start;
    return result;
  }
}
