/** Pictures of a verification and of a simulation. They are loaded when first shown. */

export { graph } from "./graph";
export { study } from "./study";
