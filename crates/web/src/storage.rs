//! The browser's database and locks, as the player's storage.

use std::cell::RefCell;
use std::future::ready;
use std::io::{self, ErrorKind};

use js_sys::{Array, Uint8Array};
use machine::SaveState;
use player::{Folder, Pending, Storage, Stored};
use wasm_bindgen::prelude::*;

use crate::browser::{Browser, Listed, Shelves};

pub struct WebStorage {
    browser: Browser,
    shelves: Shelves,
    /// What has been downloaded, so that the next file gets another name.
    downloads: RefCell<Vec<(Folder, Stored)>>,
}

impl WebStorage {
    pub fn new(browser: Browser) -> Self {
        Self {
            shelves: browser.shelves(),
            browser,
            downloads: RefCell::default(),
        }
    }
}

fn is_downloaded(folder: Folder) -> bool {
    matches!(folder, Folder::Screenshots | Folder::Tapes)
}

/// How many bytes of each file a listing gives.
fn head_length(folder: Folder) -> usize {
    if folder == Folder::States {
        SaveState::HEAD
    } else {
        0
    }
}

/// The shelves throw errors that are worded for the user.
fn trouble(thrown: JsValue) -> io::Error {
    let message = thrown.unchecked_into::<js_sys::Error>().message();
    io::Error::other(String::from(message))
}

impl Storage for WebStorage {
    fn list(&self, folder: Folder) -> Pending<'_, io::Result<Vec<Stored>>> {
        if is_downloaded(folder) {
            let downloads = self.downloads.borrow();
            let files = downloads.iter().filter(|file| file.0 == folder);
            return Box::pin(ready(Ok(files.map(|file| file.1.clone()).collect())));
        }
        Box::pin(async move {
            let files = self.shelves.list(folder.name(), head_length(folder));
            let files: Array = files.await.map_err(trouble)?.unchecked_into();
            let stored = |file: Listed| Stored {
                name: file.name(),
                date: file.time() as u64,
                head: file.bytes(),
            };
            Ok(files.iter().map(|it| stored(it.unchecked_into())).collect())
        })
    }

    fn read<'a>(&'a self, folder: Folder, name: &'a str) -> Pending<'a, io::Result<Vec<u8>>> {
        Box::pin(async move {
            let gone = || io::Error::new(ErrorKind::NotFound, format!("{name} is gone"));
            // A download needs no database, so that it still works when that does not.
            if is_downloaded(folder) {
                return Err(gone());
            }
            let bytes = self.shelves.read(folder.name(), name).await;
            let bytes = bytes.map_err(trouble)?.dyn_into::<Uint8Array>();
            bytes.map(|it| it.to_vec()).map_err(|_| gone())
        })
    }

    fn write<'a>(
        &'a self,
        folder: Folder,
        name: &'a str,
        bytes: &'a [u8],
    ) -> Pending<'a, io::Result<String>> {
        Box::pin(async move {
            if is_downloaded(folder) {
                self.browser.download(name, bytes.to_vec());
                let file = Stored {
                    name: name.to_owned(),
                    date: js_sys::Date::now() as u64,
                    head: Vec::new(),
                };
                self.downloads.borrow_mut().push((folder, file));
                return Ok(format!("{name} among your downloads"));
            }
            let (bytes, head) = (bytes.to_vec(), head_length(folder));
            let written = self.shelves.write(folder.name(), name, bytes, head);
            written.await.map_err(trouble)?;
            Ok(format!("{name} in this browser"))
        })
    }

    fn delete<'a>(&'a self, folder: Folder, name: &'a str) -> Pending<'a, io::Result<()>> {
        Box::pin(async move {
            let deleted = self.shelves.delete(folder.name(), name).await;
            deleted.map_err(trouble)
        })
    }

    fn lock<'a>(&'a self, name: &'a str) -> Pending<'a, io::Result<bool>> {
        Box::pin(async move { Ok(self.browser.lock(name).await.map_err(trouble)?.is_truthy()) })
    }

    fn unlock<'a>(&'a self, name: &'a str) -> Pending<'a, ()> {
        Box::pin(self.browser.unlock(name))
    }
}
