// Serves a folder on loopback: node serve.js FOLDER PORT

import { createServer } from "node:http";
import { filesOf } from "./static.js";

const [folder = ".", port = "8080"] = process.argv.slice(2);

createServer(filesOf(folder))
  .on("error", (error) => {
    console.error(`Cannot serve on port ${port}: ${error.message}. Set PORT to another.`);
    process.exit(1);
  })
  .listen(Number(port), "127.0.0.1", () => console.log(`Open http://127.0.0.1:${port}/ (Ctrl-C stops the server)`));
