import { formatPath } from '../../model/field-path.ts';
import type { Origin } from '../../model/object.ts';
import type { Controller } from '../../model/records.ts';
import { isObject } from '../../model/shapes/shape.ts';
import { deployment } from '../../model/shapes/workloads.ts';
import { customStrategy, findTemplates, type FoundTemplate } from './custom-templates.ts';
import { projectController } from './project-controller.ts';
import type { Identity } from './project-meta.ts';

/** Each of several templates keeps only the defects that are its own. */
function originOf(origin: Origin | undefined, { path }: FoundTemplate): Origin | undefined {
  const prefix = `${formatPath(path.slice(0, path.at(-1) === 'spec' ? -1 : undefined))}.`;
  return origin?.defects
    ? { ...origin, defects: origin.defects.filter((each) => each.path.startsWith(prefix)) }
    : origin;
}

/** One record for each group of pods that an object of an unknown kind describes. */
export function projectCustom(raw: Readonly<Record<string, unknown>>, identity: Identity): Controller[] {
  const all = findTemplates(identity.kind, identity.apiVersion, raw);
  const own = isObject(raw.spec) ? raw.spec : {};
  const isSuspended = own.suspend === true || (isObject(own.runPolicy) && own.runPolicy.suspend === true);
  return all.flatMap((found, index) => {
    const { role, replicas, template, ...part } = found;
    const spec = {
      replicas,
      template,
      selector: own.selector,
      paused: own.paused,
      strategy: customStrategy(own),
    };
    const fields = deployment.read({ metadata: raw.metadata, status: raw.status, spec }) ?? {};
    const origin = all.length > 1 ? originOf(identity.origin, found) : identity.origin;
    const record = projectController(fields, { ...identity, origin });
    // A stored object that does not describe its pods adds nothing to what those pods show.
    if (record.name === '' || (part.form === 'unread' && !part.workloadRef && record.uid !== '')) return [];
    const isRepeat = all.findIndex((other) => other.role === role) < index;
    const name = all.length > 1 ? `${record.name}/${role}${isRepeat ? `-${index}` : ''}` : record.name;
    return [{ ...record, name, suspended: isSuspended, custom: { resource: record.name, ...part } }];
  });
}
