import { answer } from '../../../base/question.ts';
import { project } from '../../../cluster/projection/project.ts';
import { clusterOf, node, NOW } from '../../../testing/index.ts';
import { defectsOf, formatPath } from '../defects/index.ts';
import { findingsOf } from '../findings.ts';

export const ago = (minutes) => new Date(NOW - minutes * 60_000).toISOString();

export const aged = (minutes) => ({ creationTimestamp: ago(minutes) });

export const tolerate = (key, fields = {}) => ({ key, operator: 'Exists', ...fields });

/** A node, a day old, whose Ready condition has had this status for some minutes. */
export function nodeThatIs(name, status, minutes, options = {}) {
  const object = node(name, { metadata: aged(24 * 60), ...options });
  object.status.conditions[0] = { type: 'Ready', status, lastTransitionTime: ago(minutes) };
  return object;
}

export { nodePool } from '../../../testing/index.ts';

/** The findings of these objects. `written` objects come from a file, with their defects. */
export function lint(objects, { written = [], namespace, ...options } = {}) {
  const cluster = clusterOf(objects, options);
  for (const object of written) {
    const defects = defectsOf(object.kind, object).map((defect) => ({
      ...defect,
      path: formatPath(defect.path),
    }));
    cluster.apply(project(object, { origin: { file: 'app.yaml', line: 1, defects } }));
  }
  return answer(findingsOf(cluster.view(), namespace));
}

/** Like `lint` for one rule, with each finding's objects by name. */
export function linter(rule) {
  return (objects, options?) =>
    lint(objects, options)
      .filter((finding) => finding.rule === rule)
      .map((finding) => ({ ...finding, names: finding.objects.map(({ name }) => name) }));
}
