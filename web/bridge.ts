/** All that the page's Rust calls in JavaScript, as the global `Colloquy`. */

export { Editor } from "./editor";
export { showScenes } from "./scenes/load";
export { keepOffline, seekUpdate, takeUpdate } from "./site/offline";
