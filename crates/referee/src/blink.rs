//! Tells a flashing cursor from all else that changes on the board, without knowing its shape.

use othello::Side;
use serde::{Deserialize, Serialize};

use crate::grid::{Pixels, Spot};

/// A box may be drawn in several strokes, and the beam may catch it half done.
const MOST_SHAPES: usize = 8;

/// A run of changes to one spot, with none elsewhere.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Blink {
    pub spot: Spot,
    /// What the spot has shown.
    pub shapes: Vec<Pixels>,
    /// The sockets that were read meanwhile.
    pub sockets: [bool; 2],
    /// The spot has gone back to an earlier shape.
    pub has_returned: bool,
    /// It flashed again after that, and a stick was read on the way. So this is the cursor, and
    /// no move that the program has already read is still to come.
    pub is_steady: bool,
    /// The frame of the first change, and how often the sockets had been read by then.
    pub began: u64,
    pub reads_before: u64,
}

impl Blink {
    pub fn new(spot: Spot, before: Pixels, now: Pixels, frame: u64, reads: u64) -> Self {
        Self {
            spot,
            shapes: vec![before, now],
            sockets: [false; 2],
            has_returned: false,
            is_steady: false,
            began: frame,
            reads_before: reads,
        }
    }

    /// Whose joystick the program reads, unless it reads both or neither.
    pub fn side(&self) -> Option<Side> {
        match self.sockets {
            [true, false] => Some(Side::White),
            [false, true] => Some(Side::Black),
            _ => None,
        }
    }

    pub fn change_to(&mut self, pixels: Pixels) {
        self.is_steady |= self.has_returned && self.sockets.contains(&true);
        if self.shapes.contains(&pixels) {
            self.has_returned = true;
        } else {
            if self.shapes.len() == MOST_SHAPES {
                self.shapes.remove(0);
            }
            self.shapes.push(pixels);
        }
    }
}
