//! What is known of positions that were searched before.

use crate::{Game, Move};

const INDEX_BITS: u32 = 14;

/// The outcome of a search to some depth: the score lies from `floor` to `ceiling`.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub position: Game,
    pub depth: u8,
    pub floor: i16,
    pub ceiling: i16,
    pub best: Move,
}

/// A newer entry takes the place of an older. Positions are kept whole, so none is mistaken.
pub(super) struct Table(Vec<Option<Entry>>);

impl Table {
    pub fn new() -> Self {
        Self(vec![None; 1 << INDEX_BITS])
    }

    pub fn get(&self, position: Game) -> Option<Entry> {
        self.0[index(position)].filter(|entry| entry.position == position)
    }

    pub fn put(&mut self, entry: Entry) {
        self.0[index(entry.position)] = Some(entry);
    }
}

fn index(position: Game) -> usize {
    const SCATTER: u64 = 0x9E37_79B9_7F4A_7C15;
    let own = position.own.0.wrapping_mul(SCATTER).rotate_left(32);
    ((own ^ position.other.0).wrapping_mul(SCATTER) >> (64 - INDEX_BITS)) as usize
}
