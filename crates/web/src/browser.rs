//! What the worker lends us. `page/browser.ts` and `page/shelves.ts` describe each method.

use std::io::{self, Read, Seek, SeekFrom};

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type { Browser, Source } from "./browser.js";"#;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "Browser")]
    pub type Browser;

    #[wasm_bindgen(method)]
    pub fn now(this: &Browser) -> f64;
    #[wasm_bindgen(method, js_name = formatDate)]
    pub fn format_date(this: &Browser, date: f64) -> String;
    #[wasm_bindgen(method)]
    pub fn log(this: &Browser, line: &str);
    #[wasm_bindgen(method)]
    pub fn fail(this: &Browser, cause: &str);

    #[wasm_bindgen(method, getter)]
    pub fn shelves(this: &Browser) -> Shelves;
    #[wasm_bindgen(method, catch)]
    pub async fn lock(this: &Browser, name: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    pub async fn unlock(this: &Browser, name: &str);
    #[wasm_bindgen(method)]
    pub fn stored(this: &Browser);

    #[wasm_bindgen(method)]
    pub fn show(this: &Browser, rows: &[u8], top: u32);
    #[wasm_bindgen(method)]
    pub fn play(this: &Browser, samples: Vec<i16>);
    #[wasm_bindgen(method)]
    pub fn describe(this: &Browser, part: &str, text: &str);

    #[wasm_bindgen(method)]
    pub fn download(this: &Browser, name: &str, bytes: Vec<u8>);
    #[wasm_bindgen(method)]
    pub fn ask(this: &Browser, request: &str, text: &str);

    pub type Shelves;

    #[wasm_bindgen(method, catch)]
    pub async fn list(this: &Shelves, shelf: &str, head: usize) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub async fn read(this: &Shelves, shelf: &str, name: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub async fn write(
        this: &Shelves,
        shelf: &str,
        name: &str,
        bytes: Vec<u8>,
        head: usize,
    ) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    pub async fn delete(this: &Shelves, shelf: &str, name: &str) -> Result<(), JsValue>;

    pub type Listed;

    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Listed) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn time(this: &Listed) -> f64;
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &Listed) -> Vec<u8>;

    #[wasm_bindgen(typescript_type = "Source")]
    pub type Source;

    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Source) -> String;
    #[wasm_bindgen(method, getter)]
    fn size(this: &Source) -> f64;
    #[wasm_bindgen(method, js_name = read)]
    fn read_at(this: &Source, offset: f64, into: &mut [u8]) -> Option<usize>;
}

#[wasm_bindgen(raw_module = "./extras.js")]
extern "C" {
    #[wasm_bindgen(js_name = loadExtrasNow)]
    fn load_extras_now();
}

/// `bind` has this called before a function that it moved to `extras.wasm`, until that is loaded.
#[wasm_bindgen]
pub fn need_extras() {
    load_extras_now();
}

/// Reads a file a piece at a time, so that its size costs no memory.
pub struct Reader {
    source: Source,
    position: u64,
}

impl From<Source> for Reader {
    fn from(source: Source) -> Self {
        Self {
            source,
            position: 0,
        }
    }
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read_at(self.position as f64, buffer);
        let count = count.ok_or_else(|| {
            io::Error::other("the browser cannot read it; it is a folder, or has changed or gone")
        })?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
            SeekFrom::End(step) => (self.source.size() as u64).checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
