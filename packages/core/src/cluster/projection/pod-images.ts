import { intern, NONE } from '../../base/intern.ts';
import type { Container, PodSpecFields } from '../../model/records.ts';

/** Stands for a container that names no image. */
const NO_IMAGE = 0;

function mapContainers(fields: PodSpecFields, change: (container: Container) => Container): PodSpecFields {
  const { initContainers, containers } = fields;
  return {
    ...fields,
    ...(initContainers && { initContainers: initContainers.map(change) }),
    ...(containers && { containers: containers.map(change) }),
  };
}

export function splitImages(all: PodSpecFields): { fields: PodSpecFields; images: readonly number[] } {
  const images: number[] = [];
  const fields = mapContainers(all, ({ image = NO_IMAGE, ...rest }) => {
    images.push(image);
    return rest;
  });
  return { fields, images: images.some(Boolean) ? intern('images', images) : NONE };
}

/** The inverse of `splitImages`. */
export function withImages(fields: PodSpecFields, images: readonly number[]): PodSpecFields {
  let next = 0;
  return mapContainers(fields, (container) => {
    const image = images[next++];
    return image ? { ...container, image } : container;
  });
}
