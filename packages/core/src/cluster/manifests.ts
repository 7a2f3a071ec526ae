import type { Controller } from '../model/records.ts';
import type { View } from './view.ts';

/** A manifest in place of the cluster's own object. An apply leaves alone a `replicas` that it does not name. */
export function inPlaceOf(former: Controller | undefined, manifest: Controller): Controller {
  if (!former) return manifest;
  const isMadeAnew = manifest.kind === 'Job' || manifest.kind === 'CronJob';
  return { ...manifest, former, replicas: manifest.replicas ?? (isMadeAnew ? undefined : former.replicas) };
}

/** The workload whose template this one uses: itself, unless it has a `workloadRef`. */
export function lenderOf(view: View, controller: Controller): Controller | undefined {
  const { custom, namespace } = controller;
  return custom?.workloadRef ? view.controller({ ...custom.workloadRef, namespace }) : controller;
}

/** Each custom resource with a `workloadRef`, given the template that it refers to. */
export function borrowers(view: View): Controller[] {
  return [...view.controllers.values()].flatMap((controller) => {
    const { custom } = controller;
    const lender = custom?.workloadRef && lenderOf(view, controller);
    return lender
      ? [{ ...controller, template: lender.template, custom: { ...custom, form: 'template' } }]
      : [];
  });
}
