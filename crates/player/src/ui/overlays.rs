//! What lies over the game and takes its input: the menus, a review, and the on-screen keypad.

use std::rc::Rc;

use astrocade::Switches;

use super::menu::{Handler, Menu, Page, Takes};
use super::{Ui, pages};
use crate::input::{Command, Device, KeypadButton, KeypadLayout, ScreenKeypad, key_of};
use crate::othello::{GameReview, Hint};
use crate::scene::Layout;
use crate::session::Companion;
use crate::workbench::Workbench;

/// Of menus, review and keypad, the first that is there is on top.
#[derive(Default)]
pub struct Overlays {
    /// The visible one last.
    menus: Vec<Menu>,
    pub review: Option<GameReview>,
    pub keypad: Option<ScreenKeypad>,
    is_asking: bool,
    pub hint: Option<Hint>,
    /// Whether the screen's hand control is wanted, once the user has said.
    wants_stick: Option<bool>,
    pub workbench: Option<Workbench>,
    /// Whether that is wanted, once the user has said.
    pub wants_workbench: Option<bool>,
    /// Whether all that is not asked for is hidden.
    pub is_bare: bool,
    pub is_paused: bool,
}

impl Overlays {
    pub fn menu(&self) -> Option<&Menu> {
        self.menus.last()
    }

    pub fn menu_mut(&mut self) -> Option<&mut Menu> {
        self.menus.last_mut()
    }

    /// Changes the text of a page that takes one, and gives it.
    pub fn edit_text(&mut self, edit: impl FnOnce(&mut String)) -> String {
        let menu = self.menu_mut().filter(|menu| menu.takes() == Takes::Text);
        menu.map(|menu| menu.edit_text(edit)).unwrap_or_default()
    }

    pub fn close_menu(&mut self) {
        self.menus.clear();
    }

    /// Whether a file that is opened now is for the slot of the running console.
    pub fn awaits_cartridge(&self) -> bool {
        self.menus.iter().any(|it| it.takes() == Takes::Cartridge)
    }

    /// Whether the game waits, and the keyboard steers.
    pub fn is_modal(&self) -> bool {
        !self.menus.is_empty() || self.review.is_some()
    }

    /// Whether a pad steers an overlay, and not the game.
    pub fn takes_pad(&self) -> bool {
        self.is_modal() || self.keypad.is_some()
    }

    pub fn wants_stick(&self, device: Device) -> bool {
        self.wants_stick.unwrap_or(device == Device::Touch)
    }

    pub fn toggle_stick(&mut self, device: Device) {
        (self.wants_stick, self.keypad) = (Some(!self.wants_stick(device)), None);
    }

    /// Closes what belongs to the running game, for another.
    pub fn clear(&mut self) {
        *self = Self {
            wants_stick: self.wants_stick,
            wants_workbench: self.wants_workbench,
            is_bare: self.is_bare,
            ..Self::default()
        };
    }

    /// Opens the keypad when the program begins to ask for a number, and closes it
    /// again when it has its answer.
    pub fn follow_question(&mut self, is_asking: bool, layout: KeypadLayout) {
        match (std::mem::replace(&mut self.is_asking, is_asking), is_asking) {
            (false, true) => self.keypad = Some(ScreenKeypad::new(layout, true)),
            (true, false) => drop(self.keypad.take_if(|keypad| keypad.is_prompted)),
            _ => {}
        }
    }

    pub fn scroll(&mut self, rows: i32) {
        match (self.menus.last_mut(), &mut self.review) {
            (Some(menu), _) => menu.scroll(rows),
            (_, Some(review)) if rows < 0 => review.steer(Switches::LEFT),
            (_, Some(review)) if rows > 0 => review.steer(Switches::RIGHT),
            _ if rows != 0
                && let Some(workbench) = &mut self.workbench =>
            {
                workbench.scroll(rows);
            }
            _ => {}
        }
    }
}

/// Moves within the overlay that is on top.
impl Ui {
    /// Opens a page that stays as it is.
    pub(super) fn show(&mut self, page: Page) {
        self.overlays.menus.push_mut(Menu::default()).fill(page);
    }

    /// Opens a page that is made again whenever something may have changed.
    pub(super) fn show_live(&mut self, source: impl Fn(&Self) -> Page + 'static) {
        self.overlays.menus.push_mut(Menu::default()).source = Some(Rc::new(source));
        self.refresh_menu();
    }

    /// Opens a page in place of the one on top.
    pub(super) fn show_instead(&mut self, page: Page) {
        self.overlays.menus.pop();
        self.show(page);
    }

    pub(super) fn refresh_menu(&mut self) {
        let page = self
            .overlays
            .menu()
            .and_then(|it| Some(it.source.as_ref()?(self)));
        if let Some((menu, page)) = self.overlays.menu_mut().zip(page) {
            menu.fill(page);
        }
    }

    /// Notes which of the menu's rows are in sight.
    pub fn note_drawn(&mut self, layout: &Layout) {
        if let Some(menu) = self.overlays.menu_mut() {
            menu.visible = layout.rows.clone();
        } else if let Some(workbench) = self
            .overlays
            .workbench
            .as_mut()
            .filter(|_| !layout.rows.is_empty())
        {
            workbench.note_drawn(layout.rows.clone());
        }
    }

    fn call(&mut self, handler: Option<Handler>) {
        if let Some(handler) = handler {
            handler(self);
            self.refresh_menu();
        }
    }

    pub(super) fn steer(&mut self, direction: Switches) {
        let Overlays {
            menus,
            review,
            keypad,
            ..
        } = &mut self.overlays;
        if let Some(menu) = menus.last_mut() {
            let handler = menu.steer(direction);
            self.call(handler);
        } else if let Some(review) = review {
            review.steer(direction);
        } else if let Some(keypad) = keypad {
            keypad.steer(direction);
        }
    }

    pub(super) fn back(&mut self) {
        let Overlays {
            menus,
            review,
            keypad,
            ..
        } = &mut self.overlays;
        match (menus.pop(), review.as_mut()) {
            (Some(_), _) => {}
            (_, Some(review)) if review.is_retrying() => review.toggle_retry(&mut *self.host),
            (_, Some(_)) => *review = None,
            _ => *keypad = None,
        }
        self.refresh_menu();
    }

    pub(super) fn confirm(&mut self) {
        let Overlays {
            menus,
            review,
            keypad,
            ..
        } = &mut self.overlays;
        if let Some(handler) = menus.last().map(Menu::handler) {
            self.call(handler);
        } else if let Some(review) = review.as_mut().filter(|it| it.is_retrying()) {
            review.try_cell(None);
        } else if review.is_some() {
            self.show_live(pages::review);
        } else if let Some(keypad) = keypad {
            match keypad.selected() {
                KeypadButton::Key(key) => {
                    let keys = keypad.press(key);
                    if keys == [key_of(basic::PAUSE)] && self.session.companion.is_present() {
                        self.command(Command::BasicPause);
                    } else if !keys.is_empty() && self.take_keypad() {
                        self.session.typing.press(&keys, &mut self.session.machine);
                    }
                }
                KeypadButton::SwitchLayout => {
                    let session = &mut self.session;
                    (session.typing).follow_layout(keypad.switch_layout(), &mut session.machine);
                }
                KeypadButton::Close => self.back(),
            }
        }
    }
}
