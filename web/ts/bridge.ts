/** All that the page's Rust calls in JavaScript. What it imports lazily, a first visit does not wait for. */

import { keepOffline, seekUpdate, takeUpdate } from "../site/offline";
import { showDiagrams } from "./diagrams/load";
import { LazyEditor } from "./editor/load";
import { showPlot } from "./plots/load";
import { showScenes } from "./scenes/load";
import { fetchLesson, showLesson } from "./tutorial/load";

Object.assign(globalThis, {
  Colloquy: {
    Editor: LazyEditor,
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
