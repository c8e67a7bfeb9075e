// The mouse and fingers.

import type { Send } from "./messages.js";

/** The wheel's pixels to a row of a menu. */
const ROW = 40;

/** `scale` gives the canvas's pixels to one of CSS's. */
export function followPointers(send: Send, canvas: HTMLCanvasElement, scale: () => number): void {
  const point = (event: PointerEvent, isDown?: boolean, [x, y] = [event.offsetX, event.offsetY]): void => {
    const finger = event.pointerType === "mouse" ? undefined : event.pointerId;
    if (isDown === undefined || event.button <= 0) send("point", finger, isDown, x * scale(), y * scale());
  };
  // So that the first prompt on a phone does not speak of keys.
  if (matchMedia("(pointer: coarse)").matches) send("point", 0, undefined, -1, -1);
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse" && event.button === 2) send("right_click");
    point(event, true);
  });
  canvas.addEventListener("pointermove", (event) => point(event));
  canvas.addEventListener("pointerup", (event) => point(event, false));
  // Let go away from everything, so that nothing is chosen.
  canvas.addEventListener("pointercancel", (event) => point(event, false, [-1, -1]));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      // With Ctrl it is the browser's zoom.
      if (!event.ctrlKey) send("wheel", event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? ROW : 1));
    },
    { passive: true },
  );
}
