/** All that the page's Rust calls in JavaScript. What it imports lazily, a first visit does not wait for. */
import { showDiagrams } from "./diagrams/load";
import { Editor } from "./editor";
import { showPlot } from "./plots/load";
import { showScenes } from "./scenes/load";
import { keepOffline, seekUpdate, takeUpdate } from "./site/offline";
import { fetchLesson, showLesson } from "./tutorial/load";

Object.assign(globalThis, {
  Colloquy: {
    Editor,
    showDiagrams,
    showPlot,
    showScenes,
    fetchLesson,
    showLesson,
    keepOffline,
    seekUpdate,
    takeUpdate,
  },
});
