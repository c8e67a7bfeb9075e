//! A host with everything in memory.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use player::{Disk, Folder, Host, Job, Stored};

/// What outlasts a player. Clones share it.
#[derive(Clone, Default)]
pub struct Home(pub Rc<RefCell<Contents>>);

#[derive(Default)]
pub struct Contents {
    /// The newest first.
    pub shelves: Vec<(Folder, String, Vec<u8>)>,
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    pub jobs: Vec<Job>,
    pub log: Vec<String>,
    pub is_page: bool,
    pub is_full: bool,
}

impl Home {
    pub fn add_file(&self, path: &str, bytes: impl Into<Vec<u8>>) -> PathBuf {
        self.0.borrow_mut().files.insert(path.into(), bytes.into());
        path.into()
    }

    pub fn names(&self, kind: Folder) -> Vec<String> {
        self.list(kind).into_iter().map(|it| it.name).collect()
    }

    /// Gives each job so many slices.
    pub fn work(&self, slices: u32) {
        self.0
            .borrow_mut()
            .jobs
            .retain_mut(|job| !(0..slices).any(|_| job()));
    }
}

impl Host for Home {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn list(&self, kind: Folder) -> Vec<Stored> {
        let shelves = &self.0.borrow().shelves;
        let files = shelves.iter().filter(|file| file.0 == kind);
        files
            .map(|file| Stored {
                name: file.1.clone(),
                date: "2027-01-02 15:04".to_owned(),
            })
            .collect()
    }

    fn read(&self, kind: Folder, name: &str) -> io::Result<Vec<u8>> {
        let shelves = &self.0.borrow().shelves;
        let file = shelves.iter().find(|file| file.0 == kind && file.1 == name);
        Ok(file.ok_or(ErrorKind::NotFound)?.2.clone())
    }

    fn write(&mut self, kind: Folder, name: &str, bytes: &[u8]) -> io::Result<String> {
        if self.0.borrow().is_full {
            return Err(ErrorKind::StorageFull.into());
        }
        self.delete(kind, name)?;
        self.0
            .borrow_mut()
            .shelves
            .insert(0, (kind, name.to_owned(), bytes.to_vec()));
        Ok(format!("{}/{name}", kind.name()))
    }

    fn delete(&mut self, kind: Folder, name: &str) -> io::Result<()> {
        self.0
            .borrow_mut()
            .shelves
            .retain(|file| !(file.0 == kind && file.1 == name));
        Ok(())
    }

    fn run(&mut self, job: Job) {
        self.0.borrow_mut().jobs.push(job);
    }

    fn tell(&mut self, line: &str) {
        self.0.borrow_mut().log.push(line.to_owned());
    }

    fn disk(&self) -> Option<&dyn Disk> {
        (!self.0.borrow().is_page).then_some(self)
    }
}

impl Disk for Home {
    fn places(&self) -> Vec<PathBuf> {
        vec!["/here".into(), "/stick".into()]
    }

    fn entries(&self, folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
        let files = &self.0.borrow().files;
        let entry = |file: &PathBuf| {
            let entry = folder.join(file.strip_prefix(folder).ok()?.iter().next()?);
            Some((entry.clone(), entry != *file))
        };
        let mut entries: Vec<_> = files.keys().filter_map(entry).collect();
        entries.dedup();
        Ok(entries)
    }

    fn open(&self, file: &Path) -> Result<Vec<tape::Item>, tape::Error> {
        let bytes = self.0.borrow().files.get(file).cloned();
        tape::open_bytes(file.to_string_lossy(), bytes.unwrap_or_default())
    }
}
