export { demoObjects } from './objects.ts';
export { openDemo } from './open-demo.ts';
