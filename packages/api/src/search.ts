import * as z from 'zod';

/** A search and a range of its results. */
export const search = {
  text: z.string().max(1024).optional(),
  offset: z.number().int().min(0).default(0),
  limit: z.number().int().min(1).max(500).default(100),
};
