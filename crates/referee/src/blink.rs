//! Tells a flashing cursor from all else that changes on the board, without knowing its shape.

use crate::grid::{Pixels, Spot};

/// A box may be drawn in several strokes, and the beam may catch it half done.
const MOST_LOOKS: usize = 8;

/// A run of changes to one spot, with none elsewhere.
#[derive(Clone)]
pub(super) struct Blink {
    pub spot: Spot,
    /// What the spot has shown.
    pub looks: Vec<Pixels>,
    /// The sockets that were read meanwhile.
    pub sockets: [bool; 2],
    /// The spot has gone back to an earlier look.
    pub has_returned: bool,
    /// It flashed again after that, and a stick was read on the way. So this is the cursor, and
    /// no move that the program has already read is still to come.
    pub is_steady: bool,
    pub began: u64,
}

impl Blink {
    pub fn new(spot: Spot, before: Pixels, now: Pixels, frame: u64) -> Self {
        Self {
            spot,
            looks: vec![before, now],
            sockets: [false; 2],
            has_returned: false,
            is_steady: false,
            began: frame,
        }
    }

    pub fn change_to(&mut self, pixels: Pixels) {
        self.is_steady |= self.has_returned && self.sockets.contains(&true);
        if self.looks.contains(&pixels) {
            self.has_returned = true;
        } else {
            if self.looks.len() == MOST_LOOKS {
                self.looks.remove(0);
            }
            self.looks.push(pixels);
        }
    }
}
