// The code that a first move does not need, which bind/src/split.rs has moved to a file of its own.

const FILE = new URL("extras.wasm", import.meta.url);
const TROUBLE = "a part of the page could not be fetched";

/** What it imports, until it has been loaded. */
let imports: WebAssembly.Imports | undefined;
let fetching: Promise<WebAssembly.Module> | undefined;

export function expectExtras(player: object): void {
  imports = { player: player as WebAssembly.ModuleImports };
}

export function fetchExtras(): Promise<WebAssembly.Module> {
  fetching ??= fetch(FILE)
    .then(async (response) => WebAssembly.compile(await response.arrayBuffer()))
    .catch((cause: unknown) => {
      fetching = undefined;
      throw new Error(TROUBLE, { cause });
    });
  return fetching;
}

/** For when it is likely to be needed. The player runs on meanwhile. */
export async function loadExtras(): Promise<void> {
  if (imports) join(await fetchExtras());
}

/** For when the player is in the middle of a call to it. */
export function loadExtrasNow(): void {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", FILE, false);
  try {
    request.send();
    join(new WebAssembly.Module(request.response));
  } catch (cause) {
    throw new Error(TROUBLE, { cause });
  }
}

function join(extras: WebAssembly.Module): void {
  if (imports) new WebAssembly.Instance(extras, imports);
  imports = undefined;
}
