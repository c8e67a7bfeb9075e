//! Gives a key or a button another job, and says what that costs.

use super::Ui;
use super::menu::{Menu, Takes};
use crate::input::{Action, Command, Control, KeypadLayout};
use crate::library::Change;

impl Ui {
    /// The action that the menu is waiting for a control for.
    pub(super) fn action_to_bind(&self) -> Option<Action> {
        match self.overlays.menu().map(Menu::takes)? {
            Takes::Control(action) => Some(action),
            _ => None,
        }
    }

    /// Gives an action a control, which `types` something or not. What leaves a page cancels, so that
    /// it cannot be given away: Enter on Cancel, Backspace, and the menu's own key or button.
    pub(super) fn bind(&mut self, action: Action, control: Control, types: Option<char>) {
        let old = match control {
            Control::Key(key) => self.settings.keys.action_of(key),
            Control::Button(button) => self.settings.pad.action_of(button),
        };
        self.back();
        if old == Some(Command::Menu.into()) || matches!(types, Some('\r' | '\u{8}')) {
            return;
        }
        self.change(Change::Bind(action, control));
        let mut news = format!("{} is now “{}”", control.legend(), action.label());
        if let Some(old) = old.filter(|&old| old != action) {
            let (others, kind) = match control {
                Control::Key(_) => (self.keys_for(old), "key"),
                Control::Button(_) => (self.settings.pad.legends(old), "button"),
            };
            news = format!("{news}, and no longer “{}”", old.label());
            if others.is_empty() {
                news = format!("{news}, which has no {kind} left");
            }
        }
        if types.is_some_and(|it| KeypadLayout::Basic.has(it)) {
            news += match action {
                Action::Hand(..) => ". It does not type while a program reads that joystick",
                Action::Command(it) if it.gives_way_to_typing() => "",
                Action::Command(_) => ". It no longer types",
            };
        }
        self.messages.note(news);
    }
}
