//! The player in a browser. This runs in a worker; `page/` is the TypeScript around it.
#![cfg(target_arch = "wasm32")]

mod browser;
mod host;
mod input;
mod page;
mod storage;
mod workbench;

pub use page::Page;
