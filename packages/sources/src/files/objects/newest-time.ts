import { isObject, parseTime } from '@taintmap/core';

/** The newest creation, transition or heartbeat time among the objects that it is shown. */
export class NewestTime {
  value: number | undefined;
  #text = '';

  #note(text: unknown): void {
    if (typeof text !== 'string') return;
    // Times in the API's own form sort as text, which spares parsing a million of them.
    if (text <= this.#text && text.length === this.#text.length && text.endsWith('Z')) return;
    const time = parseTime(text);
    if (time === undefined || time <= (this.value ?? -Infinity)) return;
    this.value = time;
    this.#text = text.endsWith('Z') ? text : '';
  }

  absorb({ value }: NewestTime): void {
    if (value !== undefined) this.#note(new Date(value).toISOString());
  }

  note({ metadata, status }: Readonly<Record<string, unknown>>): void {
    if (isObject(metadata)) this.#note(metadata.creationTimestamp);
    if (!isObject(status) || !Array.isArray(status.conditions)) return;
    for (const condition of status.conditions) {
      if (!isObject(condition)) continue;
      this.#note(condition.lastTransitionTime);
      this.#note(condition.lastHeartbeatTime);
    }
  }
}
