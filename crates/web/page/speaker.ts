// The AudioWorklet: a queue of samples from the worker, which paces itself by the queue's level.

import type { SoundReport } from "./messages.js";

declare const sampleRate: number;
declare function registerProcessor(name: string, processor: unknown): void;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}

/** How long the worker may be late before the queue runs dry. */
const TARGET = Math.round(0.08 * sampleRate);
/** The level is reported after so many blocks of 128 samples. */
const REPORT_BLOCKS = 6;
/** What is left, after each sample, of a jump where the sound broke off or came back. */
const FADE = 0.995;

class Speaker extends AudioWorkletProcessor {
  private readonly ring = new Int16Array(4 * TARGET);
  private written = 0;
  private played = 0;
  private isFilling = true;
  private last = 0;
  private jump = 0;
  private blocks = 0;
  private readonly report: SoundReport = { level: 1, underruns: 0, peak: 0 };
  private worker: MessagePort | undefined;

  constructor() {
    super();
    this.port.onmessage = ({ data: worker }: MessageEvent<MessagePort>) => {
      this.worker = worker;
      worker.onmessage = ({ data }: MessageEvent<Int16Array>) => this.take(data);
    };
  }

  process(_inputs: Float32Array[][], [channels]: Float32Array[][]): boolean {
    const output = channels?.[0] ?? new Float32Array();
    for (let index = 0; index < output.length; index++) output[index] = this.next();
    if (this.blocks++ % REPORT_BLOCKS === 0) {
      this.report.level = this.isFilling ? 1 : (this.written - this.played) / TARGET;
      this.worker?.postMessage(this.report);
    }
    return true;
  }

  private take(samples: Int16Array): void {
    for (const sample of samples) this.ring[this.written++ % this.ring.length] = sample;
    const queued = this.written - this.played;
    // After a hold-up the sound comes in a burst, which would otherwise stay as a delay.
    if (queued >= (this.isFilling ? TARGET : 3 * TARGET)) {
      this.played = this.written - TARGET;
      this.isFilling = false;
      this.jump = this.last - this.sample();
    }
  }

  private sample(): number {
    return (this.ring[this.played % this.ring.length] ?? 0) / 32768;
  }

  private next(): number {
    if (!this.isFilling && this.played === this.written) {
      this.isFilling = true;
      this.jump = this.last;
      this.report.underruns++;
    }
    this.jump = Math.abs(this.jump) < 1e-6 ? 0 : this.jump * FADE;
    this.last = this.jump;
    if (!this.isFilling) {
      this.last += this.sample();
      this.played++;
    }
    this.report.peak = Math.max(this.report.peak, Math.abs(this.last));
    return this.last;
  }
}

registerProcessor("speaker", Speaker);
