import type { TestCluster } from '@taintmap/test-cluster';
import type { Shape } from './nodes.ts';
import { causeOf, CAUSES, workloadAt, workloadCount, type BenchWorkload } from './objects.ts';

export const PEOPLE = 50;
export const NAMESPACES = 1000;

/** What could lead a server to a person's namespace, short of reviewing them all. */
export const LEADS = {
  cluster: 'with rights in the whole cluster',
  name: 'whose name has their namespace in it',
  link: 'who follow a link to their namespace',
  none: 'with no clue to their namespace',
} as const;

export interface Person {
  readonly token: string;
  readonly lead: keyof typeof LEADS;
  /** It has a Pending pod, which is why they came. */
  readonly workload: BenchWorkload;
  readonly namespaces: readonly string[];
}

const LIST_PODS = [{ apiGroups: [''], resources: ['pods'], verbs: ['list'] }];

function leadOf(index: number): Person['lead'] {
  if (index % 25 === 0) return 'cluster';
  if (index % 12 === 11) return 'none';
  return index % 2 === 0 ? 'name' : 'link';
}

/** Digits could match those of a namespace. */
function lettersOf(index: number): string {
  return String(index).replaceAll(/\d/g, (digit) => 'abcdefghij'.charAt(Number(digit)));
}

/** Each has a ServiceAccount and RoleBindings: most in up to four namespaces, and every tenth in 21. */
export function addPeople(cluster: TestCluster, shape: Shape): Promise<Person[]> {
  const workloads = Array.from({ length: workloadCount(shape) }, (_, index) => workloadAt(index, NAMESPACES));
  const pending = workloads.filter(({ hasPending }) => hasPending);
  const add = async (index: number): Promise<Person> => {
    const lead = leadOf(index);
    const alike = pending.filter((each) => causeOf(each) === CAUSES[index % CAUSES.length]);
    const workload = alike[Math.floor((index * alike.length) / PEOPLE)] ?? workloadAt(0);
    const others = Array.from(
      { length: index % 10 === 4 ? 20 : index % 4 },
      (_, other) => workloadAt(index * 331 + other * 47, NAMESPACES).namespace,
    );
    const namespaces = [...new Set([workload.namespace, ...others])];
    const { token } = await cluster.addUser(
      `${lead === 'name' ? workload.namespace : 'person'}-${lettersOf(index)}`,
      lead === 'cluster'
        ? { rules: LIST_PODS }
        : { namespaceRules: Object.fromEntries(namespaces.map((name) => [name, LIST_PODS])) },
    );
    return { token, lead, workload, namespaces };
  };
  return Promise.all(Array.from({ length: PEOPLE }, (_, index) => add(index)));
}
