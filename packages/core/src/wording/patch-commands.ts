import { shellWord } from '../base/text/shell.ts';
import { objectNameOf } from '../cluster/projection/project-controller.ts';
import { KINDS, knownKind } from '../model/kinds.ts';
import type { Meta } from '../model/object.ts';
import { isController, isPod, type Controller, type Plain, type Pod } from '../model/records.ts';
import type { Operation } from './json-patch.ts';
import { kubectl, type Destination } from './kubectl.ts';

type Addressed = Pick<Meta, 'kind' | 'apiVersion' | 'namespace' | 'name'> & Pick<Controller, 'custom'>;

/** A custom kind's paths differ between versions, so it is addressed in the version that was read. */
function address(object: Addressed): string[] {
  const { kind, apiVersion, namespace } = object;
  const [group = '', version] = apiVersion.split('/');
  const known = knownKind(kind, apiVersion);
  const resource = group.includes('.')
    ? `${known ? KINDS[known].resource : kind.toLowerCase()}.${version}.${group}`
    : kind.toLowerCase();
  return [`${resource}/${objectNameOf(object)}`, ...(namespace ? ['-n', namespace] : [])];
}

/** Fails on another object of that name, in this cluster or another. A manifest has no UID. */
export function sameObjectTest({ uid }: Meta): Operation[] {
  return uid ? [{ op: 'test', path: '/metadata/uid', value: uid }] : [];
}

export function patchCommand(
  destination: Destination | undefined,
  object: Addressed,
  operations: readonly Operation[],
): string {
  return kubectl(destination, 'patch', ...address(object), '--type=json', '-p', JSON.stringify(operations));
}

const JOB_LABELS = ['controller-uid', 'job-name'].flatMap((key) => [key, `batch.kubernetes.io/${key}`]);

/** A merge patch that takes out what the cluster filled in, and would refuse or obey in a new object. */
function withoutGenerated(target: Pod | Controller | Plain): object {
  if (!isController(target)) return isPod(target) ? { spec: { nodeName: null } } : {};
  const labels = Object.keys(target.template.metadata?.labels ?? {});
  const hasOwnSelector = target.uid !== '' && !labels.some((key) => key.endsWith('controller-uid'));
  if (hasOwnSelector) return {};
  const cleared = Object.fromEntries(JOB_LABELS.map((key) => [key, null]));
  return { spec: { selector: null, template: { metadata: { labels: cleared } } } };
}

/**
 * For a field of a pod, a Job or a device claim that cannot be changed in place. It saves the old object and the new one in a new
 * folder, and deletes the old one only once the API server has accepted the new one in a dry run.
 */
export function replaceCommand(
  destination: Destination | undefined,
  target: Pod | Controller | Plain,
  operations: readonly Operation[],
): string {
  const run = (...words: readonly string[]): string => kubectl(destination, ...words);
  const edit = (type: 'json' | 'merge', patch: object, file: string): string =>
    `${run('patch', '--local', `--type=${type}`, '-p', JSON.stringify(patch), '-o', 'json')} -f ${file}`;
  // A pod that has found a node in the meantime must not be deleted.
  const stillWaiting: Operation[] = isPod(target)
    ? [{ op: 'test', path: '/spec/nodeName', value: target.nodeName ?? null }]
    : [];
  const stem = target.name.slice(0, 40).replaceAll(/[^a-z\d]/g, '-');
  const [oldFile, newFile] = ['"$saved/old.json"', '"$saved/new.json"'];
  // The old object still holds the name.
  const renamed = { metadata: { name: null, generateName: `${stem}-` } };
  const steps = [
    `saved=$(mktemp -d ${shellWord(`taintmap-${stem}.XXXXXX`)})`,
    `${run('get', ...address(target), '-o', 'json')} > ${oldFile}`,
    `echo "Saved as $saved/old.json"`,
    `${edit('json', [...sameObjectTest(target), ...stillWaiting, ...operations], oldFile)} | ${edit('merge', withoutGenerated(target), '-')} > ${newFile}`,
    `${edit('merge', renamed, newFile)} | ${run('create', '--dry-run=server', '-f', '-')}`,
    `${run('replace', '--force')} -f ${newFile}`,
  ];
  return `(${steps.join(' && ')})`;
}
