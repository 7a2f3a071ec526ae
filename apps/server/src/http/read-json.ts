import express from 'express';

/** Room for a plan with an edit of its own for each of 5,000 nodes. */
const LIMIT = '4mb';

/** The guard already knows who is calling, so `curl -d` needs no content type. */
export const readJson = express.json({ limit: LIMIT, type: () => true });
