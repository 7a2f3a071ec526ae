import type { Finding as FindingAnswer, findingRoutes } from '@taintmap/api';
import { memoize, shared, type Question, type View } from '@taintmap/core';
import {
  compareFindings,
  findingsOf,
  hasSubjects,
  mentions,
  RULES,
  uncheckedRules,
  type Finding,
  type Severity,
} from '@taintmap/core/findings';
import type { Handlers } from '../handler.ts';

const MOST_OBJECTS = 100;

const questions = memoize((view: View) => shared(findingsOf(view)));

/** Filters, pages and scrapes of one revision share one answer. */
export function sharedFindings(view: View): Question<readonly Finding[]> {
  return questions(view)();
}

function toAnswer({ objects, ...finding }: Finding, staged: boolean): FindingAnswer {
  return {
    ...finding,
    objects: objects.slice(0, MOST_OBJECTS),
    objectCount: objects.length,
    staged,
  };
}

export const findingHandlers: Handlers<typeof findingRoutes> = {
  async 'POST /sources/:source/findings'({ body, view: current, planned, ask }) {
    const { plan, severity, rule, text, offset, limit } = body;
    const view = await planned(plan);
    const all = await ask(sharedFindings(view));
    const changes = plan && compareFindings(await ask(sharedFindings(current())), all);
    const found = all.filter((finding) => !text || mentions(finding, text));
    const ofRule = found.filter((finding) => !rule || finding.rule === rule);
    const ofSeverity = found.filter((finding) => !severity || finding.severity === severity);
    const passing = ofSeverity.filter((finding) => !rule || finding.rule === rule);
    const count = (wanted: Severity): number =>
      ofRule.filter((finding) => finding.severity === wanted).length;
    return {
      revision: view.revision,
      counts: { error: count('error'), warning: count('warning'), info: count('info') },
      rules: RULES.map((each) => ({
        id: each.id,
        severity: each.severity,
        summary: each.summary,
        count: ofSeverity.filter((finding) => finding.rule === each.id).length,
      })),
      total: passing.length,
      findings: passing
        .slice(offset, offset + limit)
        .map((finding) => toAnswer(finding, changes?.caused.has(finding) ?? false)),
      cleared: changes?.cleared ?? 0,
      hasSubjects: hasSubjects(view),
      notChecked: uncheckedRules(view),
    };
  },
};
