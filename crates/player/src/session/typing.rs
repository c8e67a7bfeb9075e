//! A PC keyboard as the console's keypad: BASIC's words and letters, or the calculator's keys.

use machine::{Keyboard, Machine};
use serde::{Deserialize, Serialize};

use crate::input::{Key, KeypadLayout, is_shift};

/// A key of the calculator is held at least this long.
const SHORTEST_KEY_TICKS: u32 = 6;
/// A paste that BASIC has taken nothing of for so many frames has started a program.
const PASTE_PATIENCE: u32 = 120;
/// Green, and a key that has no green legend: together they use up any shift, and give nothing.
const NOTHING: [astrocade::Key; 2] = [astrocade::Key::at(5, 0), astrocade::Key::at(0, 3)];

#[derive(Default, Serialize, Deserialize)]
pub struct Typing {
    pub layout: KeypadLayout,
    pub keyboard: Keyboard,
    /// The calculator's keys that are down: the PC key that still holds each, and for how long.
    held: Vec<(astrocade::Key, Option<Key>, u32)>,
    /// Frames for which a paste is still run ahead.
    hurry: u32,
    /// Whether BASIC has taken the last key of the calculator's layout for a shift.
    #[serde(default)]
    has_stray_shift: bool,
}

impl Typing {
    /// Takes the layout that a machine's cartridge has.
    pub fn suit(&mut self, machine: &Machine) {
        self.layout = if machine.dialect().is_some() {
            KeypadLayout::Basic
        } else {
            KeypadLayout::Calculator
        };
    }

    /// Follows the on-screen keypad to another layout, as for a BASIC that was not recognised. One
    /// that was keeps its own.
    pub fn follow_layout(&mut self, layout: KeypadLayout, machine: &mut Machine) {
        if machine.dialect().is_none() {
            self.layout = layout;
        }
        self.end_stray_shift(machine);
    }

    /// Has keys of the on-screen keypad pressed.
    pub fn press(&mut self, keys: &[astrocade::Key], machine: &mut Machine) {
        for &key in keys {
            self.keyboard.forget_line();
            machine.queue_key(key);
            self.has_stray_shift = machine.dialect().is_some() && is_shift(key);
        }
    }

    /// Call before keys that are meant as BASIC's, unless they follow on the same keypad.
    pub fn end_stray_shift(&mut self, machine: &mut Machine) {
        if std::mem::take(&mut self.has_stray_shift) && machine.dialect().is_some() {
            for key in NOTHING {
                machine.queue_key(key);
            }
        }
    }

    pub fn hurry_paste(&mut self) {
        self.hurry = PASTE_PATIENCE;
    }

    pub fn is_hurried(&self) -> bool {
        self.hurry > 0
    }

    /// Call after each frame.
    pub fn follow_paste(&mut self, machine: &mut Machine) {
        if self.is_hurried() {
            self.keyboard.tick(machine);
            let left = if machine.is_typing() {
                PASTE_PATIENCE
            } else {
                self.hurry - 1
            };
            self.hurry = left * u32::from(self.keyboard.is_waiting());
        }
    }

    /// Holds one of the calculator's keys until its `holder` is released.
    pub fn hold(&mut self, key: astrocade::Key, holder: Option<Key>) {
        self.held.push((key, holder, 0));
    }

    pub fn release(&mut self, key: Key) {
        for (_, holder, _) in &mut self.held {
            holder.take_if(|holder| *holder == key);
        }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// Call at each tick. Says whether a key is held.
    pub fn tick(&mut self, machine: &mut Machine) -> bool {
        let keypad = &mut machine.console_mut().controls_mut().keypad;
        keypad.clear();
        self.held
            .retain(|&(_, holder, ticks)| holder.is_some() || ticks < SHORTEST_KEY_TICKS);
        for (key, _, ticks) in &mut self.held {
            keypad.press(*key);
            *ticks = ticks.saturating_add(1);
        }
        self.keyboard.tick(machine);
        !self.held.is_empty()
    }
}
