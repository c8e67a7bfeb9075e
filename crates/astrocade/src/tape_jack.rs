//! The tape jack in the `AstroBASIC` cartridge: one bit in and one bit out, timed by software.
//!
//! | A read at   | drives the output | and returns                          |
//! |-------------|-------------------|--------------------------------------|
//! | $3800-$3BFF | high              | $FF                                  |
//! | $3C00-$3FFF | low               | 0 while the input is positive, or 1  |

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::memory::OPEN_BUS;

const FIRST_INPUT_ADDRESS: u16 = 0x3C00;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TapeJack {
    input_is_positive: bool,
    coming_levels: VecDeque<(u64, bool)>,
    pub output_is_high: bool,
}

impl TapeJack {
    pub fn feed(&mut self, time: u64, positive: bool) {
        self.coming_levels.push_back((time, positive));
    }

    pub fn catch_up(&mut self, now: u64) {
        while let Some((_, positive)) = self.coming_levels.pop_front_if(|(time, _)| *time <= now) {
            self.input_is_positive = positive;
        }
    }

    pub fn read(&mut self, now: u64, address: u16) -> u8 {
        self.catch_up(now);
        self.output_is_high = address < FIRST_INPUT_ADDRESS;
        if self.output_is_high {
            OPEN_BUS
        } else {
            u8::from(!self.input_is_positive)
        }
    }
}
