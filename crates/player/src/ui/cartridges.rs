//! Starts cartridges and changes them, and helps with the console's menu and questions.

use astrocade::Cartridge;
use machine::{Dialogue, Media};

use super::Ui;
use crate::input::{Command, Device, KeypadLayout};
use crate::library::title_of_cartridge;

impl Ui {
    /// Starts the cartridge that was in a file, and its game if it has only one.
    pub(super) fn start_cartridge(&mut self, cartridge: Cartridge, file: &str) {
        match self.machine_for(Media::Cartridge(cartridge)) {
            Ok(mut machine) => {
                machine.start_only_program();
                let label = self.new_label(&title_of_cartridge(&machine, file));
                self.start_entry(machine, label, None);
            }
            Err(error) => self.messages.warn_of_error(&error),
        }
    }

    /// Puts a cartridge into the running console. What comes of that is another entry.
    pub(super) fn change_cartridge(&mut self, cartridge: Cartridge, file: &str) {
        let machine = self.machine().with_cartridge(cartridge);
        let label = self.new_label(&title_of_cartridge(&machine, file));
        let news = format!("{} is in the slot. Options has Reset", label.name);
        // The other cartridge may well spoil the memory, so that must stay in the library.
        self.note_work(0);
        self.start_entry(machine, label, Some(&news));
        self.note_work(0);
    }

    /// What the system ROM is waiting for the user to answer. In BASIC, the like is a program's text.
    pub(super) fn dialogue(&self) -> Option<Dialogue> {
        let (machine, typing) = (self.machine(), &self.session.typing);
        let is_for_user = |dialogue: &Dialogue| match dialogue {
            Dialogue::Menu(_) => !machine.is_loading() && !machine.is_typing(),
            Dialogue::Question => typing.layout == KeypadLayout::Calculator,
        };
        machine.dialogue().filter(is_for_user)
    }

    /// A tap on a line of the console's menu presses that line's digit.
    pub(super) fn tap_picture(&mut self, (_, row): (u8, u8)) {
        if let Some(number) = self.dialogue().and_then(|it| it.number_on(row)) {
            self.use_keypad(|_, machine| machine.choose_program(number));
        }
    }

    /// How to get past the console's menu or question, with the device in the user's hands.
    pub(super) fn how_to_answer(&self) -> Option<String> {
        let (is_menu, has_keypad) = (
            self.dialogue()? != Dialogue::Question,
            self.overlays.keypad.is_some(),
        );
        let line = match self.device {
            Device::Touch if is_menu => "Tap a game, or its number on the keypad",
            Device::Keyboard | Device::Mouse if is_menu => "Type a game's number, or click it",
            Device::Keyboard | Device::Mouse => "Type a number, then Enter if it waits",
            Device::Pad if has_keypad && is_menu => {
                "Steer to a game's number, and press the bottom button"
            }
            _ if has_keypad => "Press a number on the keypad, then = if it waits",
            _ => {
                let opener = self.legend(Command::Keypad).unwrap_or("The menu");
                return Some(format!("{opener} opens the keypad, for a number"));
            }
        };
        Some(line.to_owned())
    }
}
