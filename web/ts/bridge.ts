/** All that the page's Rust calls in JavaScript. What it imports lazily, a first visit does not wait for. */

import { followMove, keepOffline, seekUpdate, takeUpdate } from "../site/offline";
import { dropSecondClicks, submitByClicks } from "./clicks";
import { showDiagrams } from "./diagrams/load";
import { reportResizes } from "./dom";
import { LazyEditor } from "./editor/load";
import { exampleFiles, fetchExample, fetchLinkedExample, pictureAddress } from "./examples";
import { droppedFolder } from "./folder";
import { offerKeysBack } from "./keys";
import { showPlot } from "./plots/load";
import { leavePresentingOnEscape, switchPresenting } from "./presenting";
import { showScenes } from "./scenes/load";
import { showStage } from "./stage";
import { storage } from "./storage";
import { switchTheme } from "./theme";
import { fetchLesson, showLesson, showPublishing } from "./tutorial/load";

dropSecondClicks();
submitByClicks();
offerKeysBack();
leavePresentingOnEscape();
fetchLinkedExample();

Object.assign(globalThis, {
  Colloquy: {
    Editor: LazyEditor,
    reportResizes,
    showDiagrams,
    showPlot,
    showScenes,
    showStage,
    switchPresenting,
    exampleFiles,
    fetchExample,
    pictureAddress,
    fetchLesson,
    showLesson,
    showPublishing,
    keepOffline,
    seekUpdate,
    takeUpdate,
    followMove,
    droppedFolder,
    storage,
    switchTheme,
  },
});
