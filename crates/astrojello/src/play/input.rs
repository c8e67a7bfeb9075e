//! Sends each event to where it belongs: a menu, the on-screen keypad, BASIC or a hand control.

use std::path::PathBuf;

use astrocade::{Key, Switches};
use gilrs::Button;
use harness::referee::Phase;
use winit::keyboard::KeyCode;

use super::command::Command;
use super::controllers::PadEvent;
use super::keypad::{self, Keypad, Legends, Spot};
use super::menu::Action;
use super::settings::bound_to;
use super::view::Target;
use super::{App, typing};

/// A direction that is held in an overlay repeats after so many ticks, and then every so many.
const REPEAT_DELAY: u64 = 24;
const REPEAT_INTERVAL: u64 = 6;
/// GAME OVER is safe from a trigger for this long, as the last move's may still be coming.
const GAME_OVER_TICKS: u64 = 45;
/// A key of the calculator is held at least this long.
const SHORTEST_KEY_TICKS: u64 = 6;
/// Several times BASIC's memory.
const LONGEST_PASTE: usize = 20_000;

/// What the user did.
pub enum Event {
    /// A key by its place, if that is known, and the character that it types, if any.
    KeyDown {
        code: Option<KeyCode>,
        character: Option<char>,
        is_repeat: bool,
    },
    KeyUp(KeyCode),
    /// A pad, by any number that stays its own while it is connected.
    Pad(usize, PadEvent),
    /// The mouse moved to this place on the canvas.
    Pointer(f32, f32),
    /// The left button went down, or up.
    Click(bool),
    RightClick,
    FocusLost,
    Dropped(PathBuf),
    Paste(String),
}

#[derive(Default)]
pub struct State {
    line: typing::Line,
    /// Keys of the calculator that are down: the PC key that still holds each, and since when.
    held_keys: Vec<(Key, Option<KeyCode>, u64)>,
    pointer: (f32, f32),
    is_pen_down: bool,
    /// The tick at which an overlay was last steered by a fresh press.
    steered_at: u64,
}

impl State {
    pub fn forget_line(&mut self) {
        self.line = typing::Line::default();
    }

    fn let_go(&mut self, is_meant: impl Fn(KeyCode) -> bool) {
        for (_, holder, _) in &mut self.held_keys {
            holder.take_if(|code| is_meant(*code));
        }
    }
}

impl App {
    pub fn handle(&mut self, event: Event) {
        match event {
            Event::KeyDown {
                code,
                character,
                is_repeat,
            } => self.key_down(code, character, is_repeat),
            Event::KeyUp(code) => {
                self.controllers.move_key(code, false, &self.settings);
                self.input.let_go(|holder| holder == code);
            }
            Event::Pad(id, event) => self.pad(id, &event),
            Event::Pointer(x, y) => {
                self.input.pointer = (x, y);
                self.point();
            }
            Event::Click(true)
                if let Some(Target::Page(row)) = self.layout.target_at(self.input.pointer)
                    && let Some(menu) = self.menus.last_mut() =>
            {
                menu.selected = row;
            }
            Event::Click(true) if self.point() => self.confirm(),
            Event::Click(true) if !self.menus.is_empty() => drop(self.menus.pop()),
            Event::Click(is_down) => self.input.is_pen_down = is_down,
            Event::RightClick => self.command(Command::Menu),
            Event::FocusLost => {
                self.controllers.release_all();
                self.input.let_go(|_| true);
                self.input.is_pen_down = false;
            }
            Event::Dropped(path) => self.open_file(path),
            Event::Paste(text) => self.paste(&text),
        }
    }

    fn key_down(&mut self, code: Option<KeyCode>, character: Option<char>, is_repeat: bool) {
        if let Some(code) = code {
            if let Some(command) = bound_to(&self.settings.keys.commands, code) {
                self.controllers.move_key(code, true, &self.settings);
                if !is_repeat || matches!(command, Command::Louder | Command::Quieter) {
                    self.command(command);
                }
                return;
            }
            if !self.key_as_hand(code, character.is_some()) {
                return;
            }
        }
        match character {
            Some('\r') if !self.menus.is_empty() => self.confirm(),
            Some('\u{8}') if !self.menus.is_empty() => drop(self.menus.pop()),
            Some(character) if self.menus.is_empty() => {
                self.type_character(character, code, is_repeat);
            }
            _ => {}
        }
    }

    /// Works a hand control with the key, if that is its job now. Returns whether it may type.
    fn key_as_hand(&mut self, code: KeyCode, can_type: bool) -> bool {
        let Some((socket, part)) = self.settings.keys.part_of(code) else {
            return true;
        };
        let is_for_hand = !can_type
            || !self.menus.is_empty()
            || self.legends == Legends::Calculator
            || self.session.uses_hand(socket);
        // Nothing shows whether a program reads a knob, so its keys always turn it.
        if is_for_hand || part.switch().is_empty() {
            let closed = self.controllers.move_key(code, true, &self.settings);
            self.use_switches(closed, !self.menus.is_empty());
        }
        !is_for_hand
    }

    fn type_character(&mut self, character: char, code: Option<KeyCode>, is_repeat: bool) {
        let machine = &mut self.session.machine;
        match self.legends {
            // Keys would land in the middle of the tape's lines.
            Legends::Basic if machine.is_loading() => {}
            Legends::Basic if is_repeat && machine.is_typing() => {}
            Legends::Basic => self.input.line.type_character(character, machine),
            Legends::Calculator => {
                let key = keypad::calculator_key(character).filter(|_| !is_repeat);
                self.input
                    .held_keys
                    .extend(key.map(|key| (key, code, self.ticks)));
            }
        }
    }

    fn paste(&mut self, text: &str) {
        match basic::typed(text) {
            _ if self.legends != Legends::Basic => self.messages.note("Pasting needs BASIC"),
            _ if self.session.machine.is_loading() => {
                self.messages.note("Paste when the tape has loaded");
            }
            Ok(codes) if codes.is_empty() => self.messages.note("There is no text to paste"),
            Ok(codes) if codes.len() > LONGEST_PASTE => self
                .messages
                .warn("Not pasted: the text is far more than BASIC holds".to_owned()),
            Ok(codes) => {
                self.input.forget_line();
                self.session.machine.queue_codes(&codes);
            }
            Err(cause) => self.messages.warn(format!("Not pasted: {cause}")),
        }
    }

    fn pad(&mut self, id: usize, event: &PadEvent) {
        let Some(socket) = self.controllers.socket_of(id) else {
            return;
        };
        let closed = self.controllers.move_pad(socket, event, &self.settings);
        let has_overlay = !self.menus.is_empty() || self.keypad.is_some();
        match *event {
            PadEvent::Connected(ref name) => self
                .messages
                .note(format!("{name} is joystick {}", socket + 1)),
            PadEvent::Disconnected => self
                .messages
                .note(format!("Joystick {} was unplugged", socket + 1)),
            PadEvent::Button(button, true)
                if let Some(command) = bound_to(&self.settings.pad.commands, button) =>
            {
                self.command(command);
            }
            PadEvent::Button(Button::East, true) if has_overlay => {
                if self.menus.pop().is_none() {
                    self.keypad = None;
                }
                self.controllers.withhold(&self.settings);
            }
            _ => self.use_switches(closed, has_overlay),
        }
    }

    /// Switches that have just closed go to the console by themselves, unless an overlay takes them.
    fn use_switches(&mut self, closed: Switches, is_for_overlay: bool) {
        if closed.is_empty() {
            return;
        }
        let is_trigger = closed.contains(Switches::TRIGGER);
        let is_game_over = self.phase.0 == Phase::GameOver;
        if is_for_overlay || is_game_over {
            self.controllers.withhold(&self.settings);
        }
        if is_for_overlay {
            self.input.steered_at = self.ticks;
            self.steer(closed);
            if is_trigger {
                self.confirm();
            }
        } else if is_trigger
            && is_game_over
            && self.ticks >= self.phase.1 + GAME_OVER_TICKS
            && !self.session.machine.is_typing()
        {
            // The game waits for any key.
            self.session.machine.queue_codes(b" ");
        }
    }

    fn steer(&mut self, direction: Switches) {
        let Some(menu) = self.menus.last() else {
            return self
                .keypad
                .iter_mut()
                .for_each(|keypad| keypad.steer(direction));
        };
        let (rows, mut selected) = (self.rows(&menu.page), menu.selected);
        let is_volume = rows
            .get(selected)
            .is_some_and(|row| matches!(row.action, Action::Volume));
        match direction - Switches::TRIGGER {
            Switches::UP => selected += rows.len().saturating_sub(1),
            Switches::DOWN => selected += 1,
            Switches::LEFT if is_volume => self.command(Command::Quieter),
            Switches::RIGHT if is_volume => self.command(Command::Louder),
            _ => {}
        }
        if let Some(menu) = self.menus.last_mut() {
            menu.selected = selected % rows.len().max(1);
        }
    }

    /// Selects what the mouse is over, and says whether there is anything.
    fn point(&mut self) -> bool {
        match (
            self.layout.target_at(self.input.pointer),
            self.menus.last_mut(),
            &mut self.keypad,
        ) {
            (Some(Target::Row(row)), Some(menu), _) => menu.selected = row,
            (Some(Target::Keypad(spot)), None, Some(keypad)) => keypad.select(spot),
            _ => return false,
        }
        true
    }

    /// Presses what is selected.
    fn confirm(&mut self) {
        if let Some(menu) = self.menus.last() {
            if let Some(row) = self.rows(&menu.page).into_iter().nth(menu.selected) {
                self.act(row.action);
            }
        } else if let Some(keypad) = &mut self.keypad {
            match keypad.selected() {
                Spot::Key(_) if self.session.machine.is_loading() => {}
                Spot::Key(key) => {
                    keypad.note_press(key);
                    self.session.machine.queue_key(key);
                    self.input.forget_line();
                }
                Spot::SwitchLegends => {
                    self.legends = if self.legends == Legends::Basic {
                        Legends::Calculator
                    } else {
                        Legends::Basic
                    };
                    *keypad = Keypad::new(self.legends, false);
                    keypad.select(Spot::SwitchLegends);
                }
                Spot::Close => self.keypad = None,
            }
        }
    }

    /// Call at each tick: repeats a held direction, and works the calculator's keys and the pen.
    pub(super) fn tick_input(&mut self) {
        let held_for = self.ticks - self.input.steered_at;
        if held_for >= REPEAT_DELAY
            && held_for.is_multiple_of(REPEAT_INTERVAL)
            && !self.controllers.withheld().is_empty()
        {
            self.steer(self.controllers.withheld());
        }

        let machine = &mut self.session.machine;
        // The pen's socket is the tape box's clock, so a click would spoil a load.
        let may_use_pen = self.input.is_pen_down && !machine.is_loading();
        let console = machine.console_mut();
        console.set_light_pen(
            self.layout
                .pixel_at(self.input.pointer)
                .filter(|_| may_use_pen),
        );
        self.input.held_keys.retain(|&(_, holder, since)| {
            holder.is_some() || self.ticks <= since + SHORTEST_KEY_TICKS
        });
        let keypad = &mut console.controls_mut().keypad;
        keypad.clear();
        for &(key, ..) in &self.input.held_keys {
            keypad.press(key);
        }
    }
}
