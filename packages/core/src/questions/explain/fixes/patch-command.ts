import { kubectl } from '../../../base/text/shell.ts';
import { knownKind } from '../../../model/kinds.ts';
import type { Meta } from '../../../model/object.ts';
import { isController } from '../../../model/records.ts';
import type { Subject } from '../subject.ts';
import { toOperations, type Operation, type Step } from './json-patch.ts';

function address({ kind, apiVersion, namespace, name }: Meta): string[] {
  const group =
    knownKind(kind, apiVersion) || !apiVersion.includes('/') ? '' : `.${apiVersion.split('/')[0]}`;
  return [`${kind.toLowerCase()}${group}/${name}`, ...(namespace ? ['-n', namespace] : [])];
}

export function patchCommand(
  object: Meta,
  operations: readonly Operation[],
  context: string | undefined,
): string {
  return kubectl(context, 'patch', ...address(object), '--type=json', '-p', JSON.stringify(operations));
}

/** What the API server filled in, and would refuse or obey in a new object. */
function generatedFields(target: Subject): Step[] {
  if (!isController(target))
    return target.nodeName === undefined ? [] : [{ op: 'remove', path: ['spec', 'nodeName'] }];
  const labels = Object.keys(target.template.metadata?.labels ?? {}).filter((key) =>
    key.endsWith('controller-uid'),
  );
  const paths = labels.map((key) => ['spec', 'template', 'metadata', 'labels', key]);
  return (paths.length > 0 ? [['spec', 'selector'], ...paths] : []).map((path) => ({ op: 'remove', path }));
}

/** For a field that cannot be changed in place: deletes the object and makes it again with the patch in it. */
export function replaceCommand(
  target: Subject,
  operations: readonly Operation[],
  context: string | undefined,
): string {
  const patch = JSON.stringify([...operations, ...toOperations([], generatedFields(target))]);
  return [
    kubectl(context, 'get', ...address(target), '-o', 'json'),
    kubectl(undefined, 'patch', '--local', '-f', '-', '--type=json', '-p', patch, '-o', 'json'),
    kubectl(context, 'replace', '--force', '-f', '-'),
  ].join(' | ');
}
