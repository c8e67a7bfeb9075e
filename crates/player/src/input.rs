//! Works out what a key or a pad means: a command, a move in an overlay, typing or a hand control.

use astrocade::Switches;
use othello::Move;
use referee::Phase;

use crate::action::{Action, Keying, Navigation, Page};
use crate::bindings::{Control, Duty, Part, bound_to};
use crate::command::Command;
use crate::companion::Companion;
use crate::controllers::Controllers;
use crate::event::{Button, PadEvent};
use crate::key::Key;
use crate::keypad::{Legends, calculator_key};
use crate::overlays::Overlays;
use crate::session::Session;
use crate::settings::{Change, Settings};

/// A direction that is held in an overlay repeats after so many ticks, and then every so many.
const REPEAT_DELAY: u64 = 24;
const REPEAT_INTERVAL: u64 = 6;

/// A key of the calculator is held at least this long.
const SHORTEST_KEY_TICKS: u64 = 6;

/// What the meaning of a key depends on.
#[derive(Clone, Copy)]
pub struct Focus<'a> {
    pub settings: &'a Settings,
    pub session: &'a Session,
    pub overlays: &'a Overlays,
}

#[derive(Default)]
pub struct Input {
    pub controllers: Controllers,
    /// Keys of the calculator that are down: the PC key that still holds each, and since when.
    held_keys: Vec<(astrocade::Key, Option<Key>, u64)>,
    ticks: u64,
    /// The tick at which an overlay was last steered by a fresh press.
    steered_at: u64,
}

impl Input {
    pub fn key_down(
        &mut self,
        key: Option<Key>,
        character: Option<char>,
        is_repeat: bool,
        focus: Focus,
    ) -> Option<Action> {
        let Focus {
            settings,
            session,
            overlays,
        } = focus;
        let command = key.and_then(|key| bound_to(&settings.keys.commands, key));
        if let Some(duty) = awaited(overlays) {
            return Some(bind(
                duty,
                Control::Key(key.filter(|_| !is_repeat)?),
                command,
            ));
        }
        if let Some(letter) =
            character.filter(|&it| overlays.menu().is_some_and(|menu| menu.takes(it)))
        {
            return Some(Navigation::Letter(letter).into());
        }
        // A sign that the user's layout has in this place comes before what the place is bound to.
        let is_foreign_sign = !overlays.is_modal()
            && session.othello().is_none()
            && key.zip(character).is_some_and(|(key, sign)| {
                key.is_relabelled(sign) && is_on_keypad(sign, session.legends)
            });
        let is_typed = |command: &Command| {
            let is_free = command.gives_way_to_typing() && session.othello().is_none();
            is_foreign_sign || (is_free && character.is_some() && !overlays.is_modal())
        };
        if let Some((key, command)) = key.zip(command.filter(|it| !is_typed(it))) {
            self.controllers.move_key(key, true, settings);
            let repeats = matches!(command, Command::Louder | Command::Quieter);
            return (repeats || !is_repeat).then_some(Action::Do(command));
        }
        if let Some((key, (socket, part))) =
            key.and_then(|it| Some((it, settings.keys.part_of(it)?)))
        {
            let is_for_hand = overlays.is_modal() || session.uses_hand(socket);
            let is_arrow = character.is_none() && matches!(part, Part::Up | Part::Down);
            if is_arrow && !is_for_hand && session.is_at_prompt() {
                return (!is_repeat).then_some(Keying::Recall(part == Part::Up).into());
            }
            let is_typed = character.is_some() && (is_foreign_sign || !is_for_hand);
            // Nothing shows whether a running program reads a knob, so its keys always turn it.
            let turns_knob = part.switch().is_empty() && !(is_typed && session.is_at_prompt());
            if !is_typed || turns_knob {
                let closed = self.controllers.move_key(key, true, settings);
                if !is_typed {
                    return self.use_switches(closed, overlays.is_modal(), focus);
                }
            }
        }
        self.character(character?, key, is_repeat, focus)
    }

    fn character(
        &mut self,
        character: char,
        key: Option<Key>,
        is_repeat: bool,
        focus: Focus,
    ) -> Option<Action> {
        let session = focus.session;
        match character {
            '\r' if is_repeat => None,
            '\r' if focus.overlays.is_modal() => Some(Navigation::Confirm.into()),
            '\u{8}' if focus.overlays.is_modal() => Some(Navigation::Back.into()),
            _ if focus.overlays.is_modal() => None,
            '\r' if let Some(companion) = session.othello().filter(|it| it.turn().is_some()) => {
                if companion.must_pass() {
                    return Some(Action::Play(Move::Pass));
                }
                self.controllers
                    .tap(companion.watcher().socket()?, Switches::TRIGGER);
                None
            }
            _ if session.is_deaf_to_keys() => None,
            _ if session.legends == Legends::Calculator => {
                let pressed = calculator_key(character).filter(|_| !is_repeat)?;
                self.held_keys.push((pressed, key, self.ticks));
                None
            }
            _ if is_repeat && session.machine.is_typing() => None,
            _ => Some(Keying::Character(character).into()),
        }
    }

    pub fn key_up(&mut self, key: Key, settings: &Settings) {
        self.controllers.move_key(key, false, settings);
        for (_, holder, _) in &mut self.held_keys {
            holder.take_if(|holder| *holder == key);
        }
    }

    pub fn release_all(&mut self) {
        self.controllers.release_all();
        self.held_keys.clear();
    }

    pub fn pad(&mut self, socket: usize, event: &PadEvent, focus: Focus) -> Option<Action> {
        let (settings, is_for_overlay) = (focus.settings, focus.overlays.takes_pad());
        let closed = self.controllers.move_pad(socket, event, settings);
        let PadEvent::Button(button, true) = *event else {
            return self.use_switches(closed, is_for_overlay, focus);
        };
        let command = bound_to(&settings.pad.commands, button);
        if let Some(duty) = awaited(focus.overlays) {
            return Some(bind(duty, Control::Button(button), command));
        }
        match command {
            Some(command) => Some(Action::Do(command)),
            None if button == Button::East && is_for_overlay => Some(Navigation::Back.into()),
            // A menu stays in reach, whatever the trigger has been given to.
            None if button == Button::South && is_for_overlay => Some(Navigation::Confirm.into()),
            None => self.use_switches(closed, is_for_overlay, focus),
        }
    }

    /// Switches that have just closed go to the console by themselves, unless they mean more.
    fn use_switches(
        &mut self,
        closed: Switches,
        is_for_overlay: bool,
        focus: Focus,
    ) -> Option<Action> {
        let is_trigger = closed.contains(Switches::TRIGGER);
        let companion = focus.session.othello().filter(|_| is_trigger);
        let action = match companion.map(Companion::phase) {
            _ if closed.is_empty() => return None,
            _ if is_for_overlay && is_trigger => Some(Navigation::Confirm.into()),
            _ if is_for_overlay => {
                self.steered_at = self.ticks;
                Some(Navigation::Steer(closed).into())
            }
            Some(Phase::GameOver) => {
                (!focus.session.is_deaf_to_keys()).then_some(Action::PlayAgain)
            }
            Some(_) if companion?.must_pass() => Some(Action::Play(Move::Pass)),
            _ => return None,
        };
        self.controllers.withhold(focus.settings);
        action
    }

    /// True once in so many ticks.
    pub fn is_due(&self, ticks: u64) -> bool {
        self.ticks.is_multiple_of(ticks)
    }

    /// Call at each tick: holds the calculator's keys, and repeats a direction in an overlay.
    pub fn tick(&mut self, session: &mut Session) -> Option<Action> {
        self.ticks += 1;
        if !self.held_keys.is_empty() {
            session.touch();
        }
        self.held_keys.retain(|&(_, holder, since)| {
            holder.is_some() || self.ticks <= since + SHORTEST_KEY_TICKS
        });
        let keypad = &mut session.machine.console_mut().controls_mut().keypad;
        keypad.clear();
        for &(key, ..) in &self.held_keys {
            keypad.press(key);
        }
        let (held, held_for) = (
            self.controllers.withheld() - Switches::TRIGGER,
            self.ticks - self.steered_at,
        );
        let is_due = held_for >= REPEAT_DELAY && held_for.is_multiple_of(REPEAT_INTERVAL);
        (is_due && !held.is_empty()).then_some(Navigation::Steer(held).into())
    }
}

/// The duty that the menu is waiting to give a key or a button.
fn awaited(overlays: &Overlays) -> Option<Duty> {
    match overlays.menu()?.page {
        Page::Binding(duty) => Some(duty),
        _ => None,
    }
}

/// The menu's own key cancels, so that it cannot be given away.
fn bind(duty: Duty, control: Control, command: Option<Command>) -> Action {
    if command == Some(Command::Menu) {
        Navigation::Back.into()
    } else {
        Action::Change(Change::Bind(duty, control))
    }
}

fn is_on_keypad(character: char, legends: Legends) -> bool {
    match legends {
        Legends::Basic => basic::typed(&character.to_string()).is_ok(),
        Legends::Calculator => calculator_key(character).is_some(),
    }
}
