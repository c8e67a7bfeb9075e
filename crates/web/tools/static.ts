// Answers requests with the files of a folder, and no special headers.

import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { RequestListener, ServerResponse } from "node:http";
import { extname, join, normalize } from "node:path";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

async function answer(folder: string, url: string, response: ServerResponse): Promise<void> {
  const path = decodeURIComponent(new URL(url, "http://localhost").pathname);
  // A path that starts at the root cannot climb above it once it is normalised.
  const file = join(folder, normalize(path), path.endsWith("/") ? "index.html" : "");
  const facts = await stat(file);
  if (!facts.isFile()) throw new Error("not a file");
  const type = TYPES[extname(file)] ?? "application/octet-stream";
  response.writeHead(200, { "Content-Type": type, "Content-Length": facts.size });
  createReadStream(file)
    .on("error", () => response.destroy())
    .pipe(response);
}

export function filesOf(folder: string): RequestListener {
  return (request, response) => {
    answer(folder, request.url ?? "/", response).catch(() => response.writeHead(404).end());
  };
}
