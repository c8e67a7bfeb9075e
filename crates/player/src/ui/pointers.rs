//! What the mouse and fingers mean, from where things were drawn.

use astrocade::Switches;

use super::Ui;
use crate::input::{Motion, Pointer, direction};
use crate::scene::{Layout, Point, Rect, Target};

/// How far from its middle the screen's stick counts as pushed, as a share of its width.
const STICK_THROW: f32 = 0.14;

/// A pointer that is down.
struct Press {
    pointer: Pointer,
    /// What it went down on, and where that was.
    on: Option<(Rect, Target)>,
    at: Point,
    /// The height from which a drag through a list is counted.
    anchor: f32,
    has_dragged: bool,
}

#[derive(Default)]
pub struct Pointers {
    presses: Vec<Press>,
    /// Where the mouse is.
    mouse: Option<Point>,
    /// The part of a row that the wheel has turned.
    wheel: f32,
}

impl Pointers {
    /// Gives the whole rows that the wheel has now turned.
    pub fn turn_wheel(&mut self, rows: f32) -> i32 {
        let turned = self.wheel + rows;
        self.wheel = turned.fract();
        turned as i32
    }

    pub fn release_all(&mut self) {
        self.presses.clear();
    }

    /// Forgets where the mouse is, because the user has taken up something else.
    pub fn leave(&mut self) {
        self.mouse = None;
    }

    /// What the mouse is over, or a finger is on.
    pub fn hover(&self, layout: &Layout) -> Option<Target> {
        let at = self.mouse.or(self.presses.last().map(|press| press.at))?;
        Some(layout.target_at(at)?.1)
    }

    /// The console's pixel that the light pen is on.
    pub fn pen(&self, layout: &Layout) -> Option<(u8, u8)> {
        layout.pixel_at(self.presses.iter().find(|press| press.on.is_none())?.at)
    }

    /// What is held on the screen's hand control.
    fn switches(&self) -> Switches {
        let held = |press: &Press| match press.on? {
            (_, Target::Trigger) => Some(Switches::TRIGGER),
            (area, Target::Stick) => {
                let (x, y) = area.share(press.at);
                let lean = [x - 0.5, 0.5 - y];
                Some(direction(
                    lean,
                    STICK_THROW.max(0.45 * lean[0].hypot(lean[1])),
                ))
            }
            _ => None,
        };
        self.presses.iter().filter_map(held).collect()
    }
}

impl Ui {
    pub(super) fn point(&mut self, pointer: Pointer, motion: Motion, at: Point, layout: &Layout) {
        self.pointers.mouse = (pointer == Pointer::Mouse).then_some(at);
        let (on, presses) = (layout.target_at(at), &mut self.pointers.presses);
        let under = on.map_or(Target::Nothing, |(_, target)| target);
        let press = presses.extract_if(.., |it| it.pointer == pointer).next();
        match (motion, press) {
            (Motion::Down, _) => {
                self.select(under);
                self.drag(Press {
                    pointer,
                    on,
                    at,
                    anchor: at.1,
                    has_dragged: false,
                });
            }
            (Motion::Move, Some(press)) => self.drag(Press { at, ..press }),
            (Motion::Move, None) => self.select(under),
            (
                Motion::Up,
                Some(Press {
                    on: Some((_, target)),
                    has_dragged: false,
                    ..
                }),
            ) if target == under => {
                self.click(target);
            }
            (Motion::Up, _) => {}
        }
        self.controllers.touch(self.pointers.switches());
    }

    /// Works what follows a pointer for as long as it is down.
    fn drag(&mut self, mut press: Press) {
        let (area, target) = press.on.unwrap_or((Rect::default(), Target::Nothing));
        let across = area.share(press.at).0.clamp(0.0, 1.0);
        match target {
            Target::Timeline => self.seek(across.into()),
            Target::Knob => self.controllers.set_knob(across),
            Target::Graph(moves) => {
                self.click(Target::Turn((across * moves as f32).round() as usize));
            }
            Target::Row(_) | Target::Listing => {
                let rows = ((press.anchor - press.at.1) / area.height).trunc();
                press.anchor -= rows * area.height;
                press.has_dragged |= rows != 0.0;
                self.overlays.scroll(rows as i32);
            }
            _ => {}
        }
        self.pointers.presses.push(press);
    }

    fn select(&mut self, target: Target) {
        match target {
            Target::Row(row) if let Some(menu) = self.overlays.menu_mut() => menu.select(row),
            Target::Keypad(button) if let Some(keypad) = &mut self.overlays.keypad => {
                keypad.select(button);
            }
            _ => {}
        }
    }

    fn click(&mut self, target: Target) {
        match target {
            Target::Do(command) => self.command(command),
            Target::Cell(cell) => self.play(cell),
            Target::Answer(digit) if !self.machine().is_typing() => {
                self.use_keypad(|_, machine| machine.queue_codes(&[b'0' + digit, basic::GO]));
            }
            // What was drawn last may have closed since.
            Target::Row(_) | Target::Keypad(_)
                if matches!(target, Target::Row(_)) == self.overlays.is_modal() =>
            {
                self.select(target);
                self.confirm();
            }
            Target::Scroll(rows) => self.overlays.scroll(rows),
            Target::Turn(moves) => self.review_at(moves),
            Target::Review(button) => self.press_in_review(button),
            Target::Values(are_shown) if let Some(workbench) = &mut self.overlays.workbench => {
                workbench.show_values(are_shown);
            }
            Target::Back => self.back(),
            Target::Cancel => self.cancel_reading(),
            Target::Message => self.messages.dismiss(),
            _ => {}
        }
    }
}
