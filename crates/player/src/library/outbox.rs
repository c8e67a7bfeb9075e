//! What waits to be written. It is written in order, and nothing leaves until it has been stored, so
//! whatever fails can be tried again or saved elsewhere.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use machine::SaveState;

use super::attachments::{self, Attachment};
use super::entries::{self, Claim, Entry, Place};
use super::files::reserve;
use super::label::Label;
use super::names::stem_for;
use crate::host::{Folder, Storage};

/// An entry at one moment.
#[derive(Clone)]
pub struct Draft {
    pub state: SaveState,
    pub label: Label,
    pub(super) attachments: Vec<Attachment>,
}

/// A window's hold on one entry, which the jobs that write it share.
#[derive(Clone, Default)]
pub struct Handle(Arc<Mutex<Hold>>);

#[derive(Default)]
struct Hold {
    claim: Claim,
    /// The attachments that are surely in place for it.
    attached: Vec<String>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Handle {
    pub fn new(claim: Claim) -> Self {
        Self(Arc::new(Mutex::new(Hold {
            claim,
            attached: Vec::new(),
        })))
    }

    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn claim(&self) -> Claim {
        lock(&self.0).claim.clone()
    }

    /// The file that only this window writes.
    pub fn own_file(&self) -> Option<String> {
        match self.claim() {
            Claim::Owner(name) => Some(name),
            _ => None,
        }
    }

    pub fn forget_attachments(&self) {
        lock(&self.0).attached.clear();
    }

    async fn release(&self, storage: &dyn Storage) {
        let claim = std::mem::take(&mut lock(&self.0).claim);
        if let Claim::Owner(name) = claim {
            storage.unlock(&name).await;
        }
    }

    /// Its own file: the one that it read, if that has been left as it was, and else a new one.
    async fn take_file(&self, storage: &dyn Storage, label: &Label) -> io::Result<String> {
        let name = match self.claim() {
            Claim::Owner(name) => name,
            Claim::Reader(name, crc) if take_over(storage, &name, crc).await => name,
            _ => {
                let stem = stem_for(&label.name);
                let names = (label.date..).map(|date| format!("{stem}-{date:x}.state"));
                reserve(storage, Folder::States, names).await?
            }
        };
        lock(&self.0).claim = Claim::Owner(name.clone());
        Ok(name)
    }

    /// Says whether it is done. It is not while another window may be taking its attachments away.
    async fn write(&self, storage: &dyn Storage, draft: &Draft) -> io::Result<bool> {
        let name = self.take_file(storage, &draft.label).await?;
        let attached = lock(&self.0).attached.clone();
        let is_new = |it: &&Attachment| !attached.iter().any(|name| name == it.name());
        let new: Vec<_> = draft.attachments.iter().filter(is_new).collect();
        let is_safe = new.is_empty() || storage.lock(attachments::LOCK).await.unwrap_or(true);
        let mut state = draft.state.clone();
        draft.label.stick_on(&mut state);
        let written = async {
            // A game matters more than its tape's speech, for which there may be no room.
            for rom in new.iter().filter(|it| it.is_needed()) {
                rom.store(storage).await?;
            }
            storage
                .write(Folder::States, &name, &state.to_bytes())
                .await?;
            for speech in new.iter().filter(|it| !it.is_needed()) {
                speech.store(storage).await?;
            }
            Ok::<_, io::Error>(())
        }
        .await;
        if !new.is_empty() {
            storage.unlock(attachments::LOCK).await;
        }
        written?;
        if is_safe {
            lock(&self.0).attached = draft
                .attachments
                .iter()
                .map(|it| it.name().to_owned())
                .collect();
        }
        Ok(is_safe)
    }
}

/// Becomes the owner of a file whose owner has gone, if that changed nothing since it was read.
async fn take_over(storage: &dyn Storage, name: &str, crc: u32) -> bool {
    if !storage.lock(name).await.unwrap_or(false) {
        return false;
    }
    let file = storage.read(Folder::States, name).await;
    let is_same = file.is_ok_and(|bytes| crc32fast::hash(&bytes) == crc);
    if !is_same {
        storage.unlock(name).await;
    }
    is_same
}

pub enum Step {
    Write(Handle, Box<Draft>),
    /// Lets an entry go, for any window to take.
    Release(Handle),
    /// Takes away what is spent by this date.
    Sweep(u64),
}

#[derive(Clone, Default)]
pub struct Outbox(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    steps: VecDeque<Arc<Step>>,
    /// Why the first step has failed.
    failure: Option<String>,
}

impl Outbox {
    /// A draft takes the place of an older one of its entry.
    pub fn push(&self, step: Step) {
        let steps = &mut lock(&self.0).steps;
        if let Step::Write(entry, _) = &step {
            steps.retain(|older| !matches!(&**older, Step::Write(other, _) if other.is(entry)));
        }
        steps.push_back(step.into());
    }

    /// Forgets an entry's draft.
    pub fn withdraw(&self, entry: &Handle) {
        let steps = &mut lock(&self.0).steps;
        steps.retain(|step| !matches!(&**step, Step::Write(other, _) if other.is(entry)));
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.0).steps.is_empty()
    }

    pub fn has_drafts(&self) -> bool {
        (lock(&self.0).steps.iter()).any(|step| matches!(**step, Step::Write(..)))
    }

    pub fn failure(&self) -> Option<String> {
        lock(&self.0).failure.clone()
    }

    /// The drafts as entries, each with the file that it is to replace.
    pub fn drafts(&self) -> Vec<(Entry, Option<String>)> {
        let entry = |step: &Arc<Step>| match &**step {
            Step::Write(handle, draft) => {
                let place = Place::Memory(
                    draft.state.clone().into(),
                    attachments::roms(&draft.attachments),
                );
                Some((
                    Entry {
                        label: draft.label.clone(),
                        place,
                    },
                    handle.own_file(),
                ))
            }
            _ => None,
        };
        lock(&self.0).steps.iter().filter_map(entry).collect()
    }

    /// Lets go of the entries that are left and have nothing more to write, out of their turn.
    pub async fn release_early(&self, storage: &dyn Storage) {
        let steps = lock(&self.0).steps.clone();
        let is_waiting = |entry: &Handle| {
            steps
                .iter()
                .any(|it| matches!(&**it, Step::Write(other, _) if other.is(entry)))
        };
        for step in &steps {
            if let Step::Release(entry) = &**step
                && !is_waiting(entry)
            {
                entry.release(storage).await;
            }
        }
    }

    /// Takes the steps in order, as far as they go.
    pub async fn flush(&self, storage: &dyn Storage) {
        loop {
            let Some(step) = lock(&self.0).steps.front().cloned() else {
                lock(&self.0).failure = None;
                return;
            };
            match &*step {
                Step::Write(entry, draft) => match entry.write(storage, draft).await {
                    Ok(true) => {}
                    unfinished => {
                        lock(&self.0).failure = unfinished.err().map(|error| error.to_string());
                        return;
                    }
                },
                Step::Release(entry) => entry.release(storage).await,
                Step::Sweep(today) => entries::sweep(storage, *today).await,
            }
            lock(&self.0)
                .steps
                .retain(|other| !Arc::ptr_eq(other, &step));
        }
    }
}
