/** All that the page's Rust calls in JavaScript, as the global `Colloquy`. */

export { Editor } from "./editor";
export { keepOffline, seekUpdate, takeUpdate } from "./site/offline";
