/** After this many, the server's own words are shown. */
const MOST_TRIES = 12;

/** A busy server says when to ask again. Pages that it turned away together must not return together. */
export async function fetchInTurn(address: string, init: RequestInit): Promise<Response> {
  for (let tries = 1; ; tries++) {
    const response = await fetch(address, init);
    const seconds = Number(response.headers.get('Retry-After'));
    if (response.status !== 503 || !(seconds > 0) || tries === MOST_TRIES) return response;
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds * (1 + Math.random() / 2)));
  }
}
