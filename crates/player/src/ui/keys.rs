//! What a key or a pad means: a command, a move in an overlay, typing or a hand control.

use astrocade::Switches;
use machine::{Dialogue, Keyboard, Machine};

use super::Ui;
use super::menu::Takes;
use crate::input::{
    Button, Command, Control, Key, KeypadLayout, PadEvent, Part, bound_to, calculator_key,
};
use crate::session::Companion;

/// Several times BASIC's memory.
const LONGEST_PASTE: usize = 20_000;

impl Ui {
    pub(super) fn key_down(&mut self, key: Option<Key>, character: Option<char>, is_repeat: bool) {
        match key.filter(|key| key.is_modifier()) {
            Some(_) if is_repeat => {}
            // Where nothing is timed, there is time to see whether it begins a shortcut.
            Some(key)
                if self.is_untimed()
                    || bound_to(&self.settings.keys.commands, key)
                        .is_some_and(|it| !it.is_held()) =>
            {
                self.controllers.lone = Some(Control::Key(key));
            }
            _ => self.press_key(key, character, is_repeat),
        }
    }

    pub(super) fn key_up(&mut self, key: Key) {
        if (self.controllers.lone.take_if(|it| *it == Control::Key(key))).is_some() {
            self.press_key(Some(key), None, false);
        }
        self.controllers.move_key(key, false);
        self.session.typing.release(key);
    }

    /// A shortcut does nothing here. But a user who has bound Ctrl goes on playing while it is held.
    pub(super) fn shortcut(&mut self, key: Option<Key>) {
        let Some(key) = key else { return };
        let is_for_hand = match self.settings.keys.part_of(key) {
            None => false,
            Some(_) if self.is_untimed() => {
                key.is_arrow() && self.action_to_bind().is_none() && self.has_bound_modifier()
            }
            Some((socket, _)) => self.controllers.holds_modifier() && self.uses_hand(socket),
        };
        if key.is_modifier() || is_for_hand {
            self.key_down(Some(key), None, false);
        }
    }

    fn has_bound_modifier(&self) -> bool {
        let hands = self.settings.keys.hands().into_iter();
        let mut keys = hands.flat_map(|hand| hand.values().flatten());
        keys.any(|key| key.makes_shortcuts())
    }

    /// Whether keys work a menu or a game of Othello, which wait for the user.
    fn is_untimed(&self) -> bool {
        self.overlays.is_modal() || self.overlays.is_paused || self.session.companion.is_present()
    }

    fn press_key(&mut self, key: Option<Key>, character: Option<char>, is_repeat: bool) {
        if let Some(action) = self.action_to_bind() {
            if let Some(key) = key.filter(|_| !is_repeat) {
                self.bind(action, Control::Key(key), character);
            }
            return;
        }
        if (self.overlays.menu_mut().zip(character)).is_some_and(|(menu, it)| menu.type_letter(it))
        {
            return;
        }
        let command = key.and_then(|key| bound_to(&self.settings.keys.commands, key));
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
            let is_for_hand = is_modal
                || self.uses_hand(socket)
                || (self.overlays.is_paused && (socket, part) == (0, Part::Trigger));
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
        let is_at_menu = matches!(self.dialogue(), Some(Dialogue::Menu(_)));
        let (session, is_modal) = (&mut self.session, self.overlays.is_modal());
        match character {
            '\r' if is_repeat => {}
            '\r' if is_modal => self.confirm(),
            '\u{8}' if is_modal => self.back(),
            _ if is_modal => {}
            '\r' if self.overlays.is_paused => self.resume(),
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
            '1'..='9' if is_at_menu => {
                self.use_keypad(|_, machine| machine.choose_program(character as u8 - b'0'));
            }
            _ if is_repeat && session.machine.is_typing() => {}
            _ => self.use_keypad(|keyboard, machine| keyboard.type_character(character, machine)),
        }
    }

    /// Whether the user may work the console's keypad: not while keys would land in the middle of a
    /// tape's lines.
    pub(super) fn take_keypad(&mut self) -> bool {
        let is_free = !self.machine().is_loading();
        if is_free {
            self.session.note_key();
        } else {
            self.messages
                .note("The keypad is in use until the tape has loaded");
        }
        is_free
    }

    /// Works the console's keypad, if the user may.
    pub(super) fn use_keypad(&mut self, work: impl FnOnce(&mut Keyboard, &mut Machine)) {
        if self.take_keypad() {
            let session = &mut self.session;
            session.typing.end_stray_shift(&mut session.machine);
            work(&mut session.typing.keyboard, &mut session.machine);
        }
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
            PadEvent::Button(button, true) if let Some(action) = self.action_to_bind() => {
                self.bind(action, Control::Button(button), None);
                self.controllers.withhold();
            }
            PadEvent::Button(button, false)
                if (self
                    .controllers
                    .lone
                    .take_if(|it| *it == Control::Button(button)))
                .is_some() =>
            {
                self.command(Command::Keypad);
            }
            PadEvent::Button(button, true) => match bound_to(&self.settings.pad.commands, button) {
                // It is also the pad's shift.
                Some(Command::Keypad) => self.controllers.lone = Some(Control::Button(button)),
                None if self.controllers.is_shifted(socket) => {}
                Some(command) => self.command(command),
                None if button == Button::East && is_for_overlay => self.back(),
                // A menu stays in reach, whatever the trigger has been given to.
                None if button == Button::South && is_for_overlay => self.confirm(),
                None => self.use_switches(closed, is_for_overlay),
            },
            _ => self.use_switches(closed, is_for_overlay),
        }
        // The console runs on under the keypad, and the buttons that work that may be triggers.
        if is_for_overlay && !closed.is_empty() {
            self.controllers.withhold();
        }
    }

    /// Switches that have just closed go to the console by themselves, unless they mean more.
    fn use_switches(&mut self, closed: Switches, is_for_overlay: bool) {
        let (session, is_trigger) = (&mut self.session, closed.contains(Switches::TRIGGER));
        match (is_for_overlay && !closed.is_empty(), is_trigger) {
            (true, true) => self.confirm(),
            (true, false) => self.steer(closed),
            (false, true) if self.overlays.is_paused => self.resume(),
            (false, true) if session.companion.take_trigger(&mut session.machine) => {}
            (false, true) => return self.explain_move(None),
            (false, false) => return,
        }
        self.controllers.withhold();
    }
}
