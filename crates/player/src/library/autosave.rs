//! The entry that is running, and the rule that nothing replaces work.

use machine::{Machine, SaveState};

use super::attachments;
use super::entries::Claim;
use super::label::Label;
use super::outbox::{Draft, Handle, Outbox, Step};
use crate::host::{Host, with_storage};

/// Ticks between two tries at what has not been stored.
const RETRY_TICKS: u32 = 30;

/// How far the user's work has come.
#[derive(Clone, Default, PartialEq)]
pub struct Progress {
    /// Keys typed at the console.
    pub keys: u64,
    /// The moves of a game, those that can be redone included.
    pub moves: Vec<String>,
}

impl Progress {
    fn includes(&self, earlier: &Self) -> bool {
        self.keys >= earlier.keys && self.moves.starts_with(&earlier.moves)
    }
}

impl Draft {
    /// `state` is of this machine, which gives the label its picture.
    pub fn new(machine: &Machine, state: SaveState, mut label: Label) -> Self {
        label.portray(machine);
        let attachments = attachments::of(machine, &state, &mut label);
        Self {
            state,
            label,
            attachments,
        }
    }

    /// Of an entry whose attachments are stored.
    pub fn of_stored(state: SaveState, label: Label) -> Self {
        Self {
            state,
            label,
            attachments: Vec::new(),
        }
    }
}

/// Writes the running entry, and any that are split off from it.
#[derive(Default)]
pub struct Autosave {
    /// The running entry's, as its next draft starts from.
    pub label: Label,
    handle: Handle,
    /// Whether it has a file or is to get one. Otherwise that waits for the user to change it.
    is_own: bool,
    last: Option<(Draft, Progress)>,
    pub outbox: Outbox,
    flush: Option<std::sync::mpsc::Receiver<()>>,
    ticks: u32,
}

impl Autosave {
    /// Leaves the running entry as it was last saved, for another.
    pub fn begin(&mut self, label: Label, claim: Claim) {
        if self.label.is_untouched && self.own_file().is_none() {
            self.discard();
        }
        self.is_own = matches!(claim, Claim::Owner(_));
        let left = std::mem::replace(&mut self.handle, Handle::new(claim));
        self.outbox.push(Step::Release(left));
        (self.label, self.last) = (
            Label {
                is_frozen: false,
                deleted: None,
                ..label
            },
            None,
        );
    }

    /// Forgets what has not been stored of the running entry, which is to be deleted.
    pub fn discard(&mut self) {
        self.outbox.withdraw(&self.handle);
    }

    /// Has the next draft's attachments stored, even those that have been before.
    pub fn forget_attachments(&mut self) {
        self.handle.forget_attachments();
    }

    pub fn is_own(&self) -> bool {
        self.is_own
    }

    /// The running entry's file, if only this window writes it.
    pub fn own_file(&self) -> Option<String> {
        self.handle.own_file()
    }

    /// The file that holds what is running, even if it is another window's.
    pub fn file(&self) -> Option<String> {
        match self.handle.claim() {
            Claim::Owner(name) | Claim::Reader(name, _) => Some(name),
            Claim::New => None,
        }
    }

    /// Notes what the running entry's file holds already.
    pub fn note_stored(&mut self, draft: Draft, progress: Progress) {
        self.last = Some((draft, progress));
    }

    /// Saves the running entry. If that would lose work, since the user has gone back, the work
    /// becomes an entry of its own: among the deleted ones, unless it is a finished game.
    pub fn save(&mut self, draft: Draft, progress: Progress, host: &mut dyn Host) {
        let last = self
            .last
            .take()
            .filter(|_| self.is_own || self.file().is_some());
        if let Some((mut undone, _)) = last.filter(|(_, earlier)| !progress.includes(earlier)) {
            undone.label.deleted = (!undone.label.is_finished).then(|| host.date());
            self.add(undone, host);
        }
        (self.label, self.is_own) = (draft.label.clone(), true);
        self.outbox
            .push(Step::Write(self.handle.clone(), draft.clone().into()));
        self.last = Some((draft, progress));
        self.flush(host);
    }

    /// Changes the running entry's label, and nothing else of it.
    pub fn relabel(&mut self, change: impl Fn(&mut Label), host: &mut dyn Host) {
        change(&mut self.label);
        if let Some((mut draft, progress)) = self.last.clone() {
            change(&mut draft.label);
            self.save(draft, progress, host);
        }
    }

    /// Stores an entry that is not running.
    pub fn add(&mut self, draft: Draft, host: &mut dyn Host) {
        let handle = Handle::default();
        self.outbox.push(Step::Write(handle.clone(), draft.into()));
        self.outbox.push(Step::Release(handle));
        self.flush(host);
    }

    /// Has the entries that were never touched taken away, as the user has started something else.
    pub fn sweep(&mut self, host: &mut dyn Host) {
        self.outbox.push(Step::Sweep(host.date()));
        self.flush(host);
    }

    pub fn flush(&mut self, host: &mut dyn Host) {
        let outbox = self.outbox.clone();
        self.flush = Some(with_storage(host, async move |storage| {
            outbox.flush(storage).await;
        }));
        self.ticks = 0;
    }

    /// Call at each tick.
    pub fn tick(&mut self, host: &mut dyn Host) {
        self.flush.take_if(|flush| flush.try_recv().is_ok());
        self.ticks += u32::from(self.flush.is_none() && !self.outbox.is_empty());
        if self.ticks >= RETRY_TICKS {
            self.flush(host);
        }
    }
}
