//! What a key or a pad means: a command, a move in an overlay, typing or a hand control.

use astrocade::Switches;
use machine::{Keyboard, Machine};

use super::Ui;
use super::menu::{Menu, Takes};
use crate::input::{
    Button, Command, Control, Key, KeypadLayout, PadEvent, Part, bound_to, calculator_key,
};
use crate::library::Change;
use crate::session::Companion;

/// Several times BASIC's memory.
const LONGEST_PASTE: usize = 20_000;

impl Ui {
    pub(super) fn key_down(&mut self, key: Option<Key>, character: Option<char>, is_repeat: bool) {
        let command = key.and_then(|key| bound_to(&self.settings.keys.commands, key));
        if self.bind(key.filter(|_| !is_repeat).map(Control::Key), command)
            || (self.overlays.menu_mut().zip(character))
                .is_some_and(|(menu, it)| menu.type_letter(it))
        {
            return;
        }
        let is_modal = self.overlays.is_modal();
        let may_type = !is_modal && !self.session.companion.is_present();
        // A sign that the user's layout has in this place comes before what the place is bound to.
        let is_foreign = |(key, sign): (Key, char)| {
            key.is_relabelled(sign) && self.session.typing.layout.has(sign)
        };
        let is_foreign_sign = may_type && key.zip(character).is_some_and(is_foreign);
        let is_typed = |command: &Command| {
            is_foreign_sign || (may_type && character.is_some() && command.gives_way_to_typing())
        };
        if let Some((key, command)) = key.zip(command.filter(|it| !is_typed(it))) {
            self.controllers.move_key(key, true);
            if !is_repeat || matches!(command, Command::Louder | Command::Quieter) {
                self.command(command);
            }
            return;
        }
        if let Some(key) = key
            && let Some((socket, part)) = self.settings.keys.part_of(key)
        {
            let is_for_hand = is_modal || self.uses_hand(socket);
            let is_arrow = character.is_none() && matches!(part, Part::Up | Part::Down);
            if is_arrow && !is_for_hand && self.session.is_at_prompt() {
                if !is_repeat {
                    self.use_keypad(|keyboard, machine| keyboard.recall(part == Part::Up, machine));
                }
                return;
            }
            if character.is_none() || (is_for_hand && !is_foreign_sign) {
                let closed = self.controllers.move_key(key, true);
                return self.use_switches(closed, is_modal);
            }
            // Nothing shows whether a running program reads a knob, so its keys always turn it.
            if part.switch().is_empty() && !self.session.is_at_prompt() {
                self.controllers.move_key(key, true);
            }
        }
        if let Some(character) = character {
            self.type_character(character, key, is_repeat);
        }
    }

    /// Whether keys should work this hand control, rather than type.
    fn uses_hand(&self, socket: usize) -> bool {
        let (session, typing) = (&self.session, &self.session.typing);
        let is_read =
            || !typing.keyboard.is_in_line() && session.hands.is_read(socket, &session.machine);
        typing.layout == KeypadLayout::Calculator
            || session.companion.uses_hands().unwrap_or_else(is_read)
    }

    fn type_character(&mut self, character: char, key: Option<Key>, is_repeat: bool) {
        let (session, is_modal) = (&mut self.session, self.overlays.is_modal());
        match character {
            '\r' if is_repeat => {}
            '\r' if is_modal => self.confirm(),
            '\u{8}' if is_modal => self.back(),
            _ if is_modal => {}
            '\r' if let Some(socket) = session.companion.socket() => {
                if !session.companion.take_trigger(&mut session.machine) {
                    self.explain_move(None);
                    self.controllers.tap(socket, Switches::TRIGGER);
                }
            }
            _ if session.companion.is_deaf_to_keys(&session.machine) => {}
            _ if session.typing.layout == KeypadLayout::Calculator => {
                if let Some(pressed) = calculator_key(character).filter(|_| !is_repeat) {
                    session.typing.hold(pressed, key);
                }
            }
            _ if is_repeat && session.machine.is_typing() => {}
            _ => self.use_keypad(|keyboard, machine| keyboard.type_character(character, machine)),
        }
    }

    /// Works the console's keypad, unless keys would land in the middle of a tape's lines.
    pub(super) fn use_keypad(&mut self, work: impl FnOnce(&mut Keyboard, &mut Machine)) {
        if self.machine().is_loading() {
            return self
                .messages
                .note("The keypad is in use until the tape has loaded");
        }
        self.session.note_key();
        work(&mut self.session.typing.keyboard, &mut self.session.machine);
    }

    pub(super) fn paste(&mut self, text: &str) {
        if self
            .overlays
            .menu()
            .is_some_and(|menu| menu.takes() == Takes::Text)
        {
            self.overlays.edit_text(|field| field.push_str(text));
        } else if self.session.typing.layout != KeypadLayout::Basic {
            self.messages.note("Pasting needs BASIC");
        } else if text.chars().count() > LONGEST_PASTE {
            self.messages
                .warn("Not pasted: the text is far more than BASIC holds");
        } else if text.is_empty() {
            self.messages.note("There is no text to paste");
        } else {
            let mut pasted = Ok(());
            self.use_keypad(|keyboard, machine| pasted = keyboard.paste(text, machine));
            match pasted {
                Ok(()) => self.session.typing.hurry_paste(),
                Err(cause) => self.messages.warn(format_args!("Not pasted: {cause}")),
            }
        }
    }

    pub(super) fn pad(&mut self, id: usize, event: &PadEvent) {
        let Some(socket) = self.controllers.socket_of(id) else {
            return;
        };
        let (closed, number) = (self.controllers.move_pad(socket, event), socket + 1);
        let is_for_overlay = self.overlays.takes_pad();
        match *event {
            PadEvent::Connected(ref name) => self
                .messages
                .note(format_args!("{name} is joystick {number}")),
            PadEvent::Disconnected => self
                .messages
                .note(format_args!("Joystick {number} was unplugged")),
            PadEvent::Button(button, true) => match bound_to(&self.settings.pad.commands, button) {
                command if self.bind(Some(Control::Button(button)), command) => {}
                Some(command) => self.command(command),
                None if button == Button::East && is_for_overlay => self.back(),
                // A menu stays in reach, whatever the trigger has been given to.
                None if button == Button::South && is_for_overlay => self.confirm(),
                None => self.use_switches(closed, is_for_overlay),
            },
            _ => self.use_switches(closed, is_for_overlay),
        }
    }

    /// Gives a control to the action that the menu is waiting for, and says whether there is one.
    /// The menu's own key cancels, so that it cannot be given away.
    fn bind(&mut self, control: Option<Control>, bound: Option<Command>) -> bool {
        let Some(Takes::Control(action)) = self.overlays.menu().map(Menu::takes) else {
            return false;
        };
        if let Some(control) = control {
            if bound != Some(Command::Menu) {
                self.change(Change::Bind(action, control));
            }
            self.back();
        }
        true
    }

    /// Switches that have just closed go to the console by themselves, unless they mean more.
    fn use_switches(&mut self, closed: Switches, is_for_overlay: bool) {
        let (session, is_trigger) = (&mut self.session, closed.contains(Switches::TRIGGER));
        match (is_for_overlay && !closed.is_empty(), is_trigger) {
            (true, true) => self.confirm(),
            (true, false) => self.steer(closed),
            (false, true) if session.companion.take_trigger(&mut session.machine) => {}
            (false, true) => return self.explain_move(None),
            (false, false) => return,
        }
        self.controllers.withhold();
    }
}
