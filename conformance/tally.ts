/** What a run compared, and where taintmap and Kubernetes disagreed. */
export class Tally {
  readonly counts = new Map<string, number>();
  readonly disagreements: string[] = [];

  count(what: string): void {
    this.counts.set(what, this.of(what) + 1);
  }

  of(what: string): number {
    return this.counts.get(what) ?? 0;
  }

  disagree(seed: number, subject: string, facts: Readonly<Record<string, unknown>>): void {
    const lines = Object.entries(facts).map(([name, value]) => `  ${name}: ${JSON.stringify(value)}`);
    this.disagreements.push([`Seed ${seed}, ${subject}`, ...lines].join('\n'));
  }
}
