// The board's cues, on a wooden xylophone.

import { remembered } from "./dom.js";

const TUNES = { good: [784], wrong: [262, 196], your_turn: [523, 784], won: [523, 659, 784, 1047, 784, 1047] };
const BEAT = 0.13; // seconds
let audio;
let lastCue;

// A browser allows sound only once someone has touched the page.
for (const kind of ["pointerup", "keydown"]) addEventListener(kind, () => (audio ??= new AudioContext()));

export const sound = {
  isMuted: remembered("muted") ?? false,
  mute(isMuted) {
    this.isMuted = remembered("muted", isMuted);
  },
  follow({ cue, settings }) {
    const isNew = cue && lastCue !== undefined && cue[0] !== lastCue;
    lastCue = cue?.[0];
    if (isNew && audio && !this.isMuted) TUNES[cue[1]]?.forEach((hertz, beat) => strike(hertz, audio.currentTime + beat * BEAT, settings.volume / 400));
  },
};

function strike(frequency, when, loudness) {
  const [bar, fade] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
  fade.gain.setValueAtTime(loudness, when).exponentialRampToValueAtTime(0.001, when + 0.4);
  bar.connect(fade).connect(audio.destination);
  bar.start(when);
  bar.stop(when + 0.4);
}
