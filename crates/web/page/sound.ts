// Starts the sound at the first gesture, and joins the speaker straight to the worker.

import { causeOf, type Send } from "./messages.js";

declare global {
  interface Navigator {
    audioSession?: { type: string };
  }
}

export class Sound {
  private context: AudioContext | undefined;
  private hasTried = false;

  constructor(private readonly send: Send) {
    for (const gesture of ["keydown", "pointerdown", "pointerup", "drop"]) {
      addEventListener(gesture, () => this.wake(), { capture: true });
    }
    document.addEventListener("visibilitychange", () => {
      void (document.hidden ? this.context?.suspend() : this.context?.resume());
    });
  }

  /** Call at anything that the browser may count as a gesture. */
  wake(): void {
    if (navigator.userActivation?.hasBeenActive === false) return;
    if (!this.hasTried) {
      this.hasTried = true;
      this.open().catch((error: unknown) => this.send("warn", `There is no sound: ${causeOf(error)}`));
    }
    if (this.context?.state !== "running") void this.context?.resume();
  }

  private async open(): Promise<void> {
    if (!isSecureContext) throw new Error("browsers give it only to pages from https or localhost");
    // Or else an iPhone's ringer switch mutes the page.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    const context = new AudioContext();
    this.context = context;
    await context.audioWorklet.addModule(new URL("speaker.js", import.meta.url));
    const speaker = new AudioWorkletNode(context, "speaker", { numberOfInputs: 0, outputChannelCount: [1] });
    speaker.connect(context.destination);
    const { port1, port2 } = new MessageChannel();
    speaker.port.postMessage(port1, [port1]);
    this.send("connect_sound", port2, context.sampleRate);
  }
}
