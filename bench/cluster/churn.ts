import { setTimeout } from 'node:timers/promises';
import type { TestCluster } from '@taintmap/test-cluster';
import { store } from './etcd.ts';
import type { Shape } from './nodes.ts';
import { benchPod, REPLICAS, workloadAt, workloadCount } from './objects.ts';

const CHANGES_A_SECOND = 200;
/** Divides `REPLICAS`. Each replacement is two changes. */
const REPLACED_AT_ONCE = 5;
const STEP_MS = (1000 * 2 * REPLACED_AT_ONCE) / CHANGES_A_SECOND;

/** Rolls out one workload after another, each pod replaced by one that is unlike any before it. */
export class Churn {
  readonly #cluster: TestCluster;
  readonly #shape: Shape;
  #replaced = 0;

  constructor(cluster: TestCluster, shape: Shape) {
    this.#cluster = cluster;
    this.#shape = shape;
  }

  #step(): Promise<void> {
    const rollout = Math.floor(this.#replaced / REPLICAS);
    const count = workloadCount(this.#shape);
    const workload = workloadAt(rollout % count);
    const release = Math.floor(rollout / count);
    const replicas = Array.from({ length: REPLACED_AT_ONCE }, () => this.#replaced++ % REPLICAS)
      // The Pending pods keep their names, by which they are asked about.
      .map((replica) => (replica === REPLICAS - 1 && workload.hasPending ? undefined : replica))
      .filter((replica) => replica !== undefined);
    const pods = (of: number): ReturnType<typeof benchPod>[] =>
      replicas.map((replica) => benchPod(workload, replica, this.#shape, of));
    return store(this.#cluster, pods(release + 1), pods(release));
  }

  /** Changes pods for as long as `work` lasts. Fails if the machine could not keep up the rate. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    let isOver = false;
    const start = performance.now();
    let steps = 0;
    const change = async (): Promise<void> => {
      while (!isOver) {
        await this.#step();
        await setTimeout(start + ++steps * STEP_MS - performance.now());
      }
    };
    const [result] = await Promise.all([work().finally(() => (isOver = true)), change()]);
    if (steps * STEP_MS < 0.9 * (performance.now() - start) - 1000)
      throw new Error(`This machine could not make ${CHANGES_A_SECOND} pod changes a second.`);
    return result;
  }
}
