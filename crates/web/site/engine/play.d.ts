// The same, built without the feature `every-job`.

export { default, run } from "./bindings.js";
