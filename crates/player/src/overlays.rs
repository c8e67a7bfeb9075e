//! What lies over the game and takes its input: the menus, a review, and the on-screen keypad.

use astrocade::Switches;

use crate::action::{Action, Errand, Keying, Navigation, Page};
use crate::command::Command;
use crate::event::Device;
use crate::keypad::{Legends, ScreenKeypad, Spot};
use crate::menu::{Menu, PageContents};
use crate::review::{Hint, Replay};

/// Of menus, review and keypad, the first that is there is on top.
#[derive(Default)]
pub struct Overlays {
    /// The visible one last.
    menus: Vec<Menu>,
    pub review: Option<Replay>,
    pub keypad: Option<ScreenKeypad>,
    is_asking_players: bool,
    pub hint: Option<Hint>,
    /// Whether the screen's hand control is wanted, once the user has said.
    wants_stick: Option<bool>,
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
        self.wants_stick = Some(!self.wants_stick(device));
        self.keypad = None;
    }

    /// Closes what belongs to the running game, if an errand may bring another.
    pub fn make_way_for(&mut self, errand: &Errand) {
        if !matches!(errand, Errand::DeleteState(_) | Errand::Cancel) {
            *self = Self {
                wants_stick: self.wants_stick,
                is_bare: self.is_bare,
                ..Self::default()
            };
        }
    }

    /// Opens the keypad when the program begins to ask for the number of players, and closes it
    /// again when it has its answer.
    pub fn follow_question(&mut self, is_asking: bool, legends: Legends) {
        if is_asking != std::mem::replace(&mut self.is_asking_players, is_asking) {
            if is_asking {
                self.keypad = Some(ScreenKeypad::new(legends, true));
            } else {
                self.keypad.take_if(|keypad| keypad.is_prompted);
            }
        }
    }

    /// Makes a move, and gives what that chose. `contents` says what is on a page.
    pub fn navigate(
        &mut self,
        navigation: Navigation,
        contents: &dyn Fn(&Page) -> PageContents,
    ) -> Option<Action> {
        match (navigation, self.menus.last_mut()) {
            (Navigation::Show(page), _) => {
                let contents = contents(&page);
                self.menus.push(Menu::new(page, contents));
            }
            (Navigation::Replace(page), _) => {
                self.menus.pop();
                return Some(page.into());
            }
            (Navigation::Close, _) => {
                self.menus.clear();
                self.is_paused = false;
            }
            (Navigation::Refresh, _) => self.refresh(contents),
            (Navigation::Back, Some(_)) => {
                self.menus.pop();
                self.refresh(contents);
            }
            (Navigation::Steer(direction), Some(menu)) => return menu.steer(direction),
            (Navigation::Scroll(rows), Some(menu)) => menu.scroll(rows),
            (Navigation::Letter(letter), Some(menu)) => menu.type_letter(letter),
            (Navigation::Row(row, is_chosen), Some(menu)) => {
                menu.select(row);
                return is_chosen.then_some(Navigation::Confirm.into());
            }
            (Navigation::Confirm, Some(_)) => return self.choose(),
            (_, Some(_)) => {}
            (navigation, None) if self.review.is_some() => return self.in_review(&navigation),
            (navigation, None) => return self.on_keypad(&navigation),
        }
        None
    }

    /// Brings the page on top up to date. A folder is not read again.
    fn refresh(&mut self, contents: &dyn Fn(&Page) -> PageContents) {
        if let Some(menu) = self
            .menus
            .last_mut()
            .filter(|it| !matches!(it.page, Page::Folder(_)))
        {
            menu.fill(contents(&menu.page));
        }
    }

    /// A choice closes the menu, unless the menu is where its result shows.
    fn choose(&mut self) -> Option<Action> {
        let action = self.menu()?.action()?;
        match action {
            Action::Overlay(_)
            | Action::Change(_)
            | Action::Seek(_)
            | Action::Do(Command::SaveState) => {}
            Action::Desk(Errand::DeleteState(_)) => {
                while self
                    .menus
                    .pop_if(|it| !matches!(it.page, Page::States))
                    .is_some()
                {}
            }
            _ => self.menus.clear(),
        }
        Some(action)
    }

    fn in_review(&mut self, navigation: &Navigation) -> Option<Action> {
        let review = self.review.as_mut()?;
        match *navigation {
            Navigation::Steer(Switches::LEFT) => review.go_to(review.at().saturating_sub(1)),
            Navigation::Steer(Switches::RIGHT) => review.go_to(review.at() + 1),
            Navigation::Steer(Switches::UP) => review.leap(false),
            Navigation::Steer(Switches::DOWN) => review.leap(true),
            Navigation::Scroll(rows) => {
                review.go_to(review.at().saturating_add_signed(rows.signum() as isize));
            }
            Navigation::Turn(moves) => review.go_to(moves),
            Navigation::Confirm => {
                review.go_to((review.at() + 1) % (review.record.moves().len() + 1));
            }
            Navigation::Back => self.review = None,
            _ => {}
        }
        None
    }

    fn on_keypad(&mut self, navigation: &Navigation) -> Option<Action> {
        let keypad = self.keypad.as_mut()?;
        match (navigation, keypad.selected()) {
            (&Navigation::Steer(direction), _) => keypad.steer(direction),
            (&Navigation::Spot(spot, is_pressed), _) => {
                keypad.select(spot);
                return is_pressed.then_some(Navigation::Confirm.into());
            }
            (Navigation::Confirm, Spot::Key(key)) => {
                keypad.note_press(key);
                return Some(Keying::Press(key).into());
            }
            (Navigation::Confirm, Spot::SwitchLegends) => {
                *keypad = ScreenKeypad::new(keypad.legends.other(), false);
                keypad.select(Spot::SwitchLegends);
                return Some(Keying::SwitchLegends.into());
            }
            (Navigation::Back, _) | (Navigation::Confirm, Spot::Close) => self.keypad = None,
            _ => {}
        }
        None
    }
}
