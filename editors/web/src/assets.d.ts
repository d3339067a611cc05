/** What bundle.ts puts in. */

declare const WORKER_SOURCE: string;

declare module "*.chest" {
  const text: string;
  export default text;
}

declare module "*.ohno" {
  const text: string;
  export default text;
}

declare module "*.vox" {
  const text: string;
  export default text;
}
