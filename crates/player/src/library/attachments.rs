//! What entries share: ROMs that are not ours, and speech. Each is stored once, under a name that
//! comes from its content, and goes with the last entry that uses it.

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use astrocade::Cartridge;
use machine::{Machine, SaveState};

use super::entries;
use super::label::Label;
use crate::host::{Folder, Storage};

/// Held while attachments are put in place for an entry, and while unused ones are taken away.
pub const LOCK: &str = "attachments";

#[derive(Clone)]
pub struct Attachment {
    folder: Folder,
    name: String,
    bytes: Arc<[u8]>,
}

fn rom_name(crc: u32) -> String {
    format!("{crc:08x}.bin")
}

/// Those that a state of this machine needs. Its label is told of the speech.
pub fn of(machine: &Machine, state: &SaveState, label: &mut Label) -> Vec<Attachment> {
    let (firmware, foreign) = (machine.firmware(), state.foreign_roms());
    let images = firmware
        .cartridge
        .iter()
        .map(Cartridge::bytes)
        .chain([firmware.system.bytes()]);
    let rom = |image: &[u8]| {
        let crc = Some(crc32fast::hash(image)).filter(|crc| foreign.contains(crc))?;
        Some(Attachment {
            folder: Folder::Cartridges,
            name: rom_name(crc),
            bytes: image.into(),
        })
    };
    let speech = machine
        .deck()
        .tape()
        .and_then(machine::Tape::speech)
        .map(|bytes| {
            let name = format!("{:08x}-{}", crc32fast::hash(&bytes), bytes.len());
            Attachment {
                folder: Folder::Speech,
                name,
                bytes,
            }
        });
    label.speech = speech.as_ref().map(|it| it.name.clone());
    images.filter_map(rom).chain(speech).collect()
}

impl Attachment {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Sees that it is there, whole.
    pub async fn store(&self, storage: &dyn Storage) -> io::Result<()> {
        let stored = storage.read(self.folder, &self.name).await;
        if !stored.is_ok_and(|bytes| *bytes == *self.bytes) {
            storage.write(self.folder, &self.name, &self.bytes).await?;
        }
        Ok(())
    }

    /// Whether an entry is of no use without it.
    pub fn is_needed(&self) -> bool {
        self.folder != Folder::Speech
    }
}

/// Gives a state its speech, and gives those of its ROMs that are here.
pub async fn fetch(storage: &dyn Storage, state: &SaveState, label: &Label) -> Vec<Vec<u8>> {
    if let Some(name) = &label.speech
        && let Ok(speech) = storage.read(Folder::Speech, name).await
    {
        state.attach_speech(speech);
    }
    let mut images = Vec::new();
    for crc in state.foreign_roms() {
        images.extend(storage.read(Folder::Cartridges, &rom_name(crc)).await);
    }
    images
}

fn named_by(label: &Label) -> impl Iterator<Item = (Folder, String)> {
    let roms = label
        .roms
        .iter()
        .map(|&crc| (Folder::Cartridges, rom_name(crc)));
    roms.chain(label.speech.clone().map(|name| (Folder::Speech, name)))
}

/// Takes away those of entries that are gone, unless another entry uses them or may.
pub async fn release(storage: &dyn Storage, gone: &[Label]) {
    let mut unused: BTreeSet<_> = gone.iter().flat_map(named_by).collect();
    if unused.is_empty() || !storage.lock(LOCK).await.unwrap_or(false) {
        return;
    }
    if let Ok(listing) = entries::list(storage).await
        && listing.unlabelled.is_empty()
    {
        for used in listing
            .entries
            .iter()
            .flat_map(|entry| named_by(&entry.label))
        {
            unused.remove(&used);
        }
        for (folder, name) in unused {
            // One that stays costs only room.
            let _ = storage.delete(folder, &name).await;
        }
    }
    storage.unlock(LOCK).await;
}

/// The images of the ROMs among them.
pub fn roms(attachments: &[Attachment]) -> Vec<Vec<u8>> {
    let roms = attachments.iter().filter(|it| it.is_needed());
    roms.map(|it| it.bytes.to_vec()).collect()
}
