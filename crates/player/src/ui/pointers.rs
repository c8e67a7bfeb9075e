//! What the mouse and fingers mean, from where things were drawn.

use astrocade::Switches;

use super::Ui;
use crate::input::{Motion, Pointer, direction};
use crate::scene::{Layout, MoveList, Point, Rect, Target};

/// How far from its middle the screen's stick counts as pushed, as a share of its width.
const STICK_THROW: f32 = 0.14;
/// A square with a hint that is held for so many ticks was being read, and is not played.
const READING_TICKS: u32 = 30;

/// A pointer that is down.
struct Press {
    pointer: Pointer,
    /// What it went down on, and where that was.
    on: Option<(Rect, Target)>,
    from: Point,
    since: u32,
    at: Point,
    /// From where a drag through a list is counted.
    anchor: Point,
    has_dragged: bool,
}

impl Press {
    /// Where it is meant to be. A finger rolls a little as it presses.
    fn aim(&self, layout: &Layout) -> Point {
        let slip = (self.at.0 - self.from.0).hypot(self.at.1 - self.from.1);
        if slip <= layout.slip {
            self.from
        } else {
            self.at
        }
    }

    /// Gives the whole lines by which it has now dragged a list on, whose lines are a pitch apart.
    fn drag_lines(&mut self, (across, down): Point) -> i32 {
        let along = (self.anchor.0 - self.at.0) * across + (self.anchor.1 - self.at.1) * down;
        let lines = (along / (across * across + down * down)).round();
        self.anchor = (self.anchor.0 - lines * across, self.anchor.1 - lines * down);
        self.has_dragged |= lines != 0.0;
        lines as i32
    }
}

#[derive(Default)]
pub struct Pointers {
    presses: Vec<Press>,
    /// Where the mouse is.
    mouse: Option<Point>,
    /// The part of a row that the wheel has turned.
    wheel: f32,
    /// How many lines the moves have been scrolled back, and how many moves there were then.
    scrolled: (usize, usize),
}

impl Pointers {
    /// Gives the whole rows that the wheel has now turned.
    pub fn turn_wheel(&mut self, rows: f32) -> i32 {
        let turned = self.wheel + rows;
        self.wheel = turned.fract();
        turned as i32
    }

    /// How far a list of so many moves is scrolled back. Another move brings it to its end again.
    pub fn lines_back(&self, length: usize) -> usize {
        let (lines, scrolled_length) = self.scrolled;
        if length == scrolled_length { lines } else { 0 }
    }

    pub fn scroll_moves(&mut self, lines: i32, list: MoveList) {
        let back = self.lines_back(list.length).min(list.hidden);
        let back = back.saturating_add_signed((lines as isize).saturating_neg());
        self.scrolled = (back.min(list.hidden), list.length);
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
        let at = match self.presses.last() {
            Some(press) if press.has_dragged => return None,
            Some(press) => press.aim(layout),
            None => self.mouse?,
        };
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
            (Motion::Down, _) if self.ends_pause(on.map(|_| under)) => self.resume(),
            (Motion::Down, _) => {
                self.select(under);
                let press = Press {
                    pointer,
                    on,
                    from: at,
                    since: self.ticks,
                    at,
                    anchor: at,
                    has_dragged: false,
                };
                self.drag(press, layout);
            }
            (Motion::Move, Some(press)) => self.drag(Press { at, ..press }, layout),
            (Motion::Move, None) => self.select(under),
            (Motion::Up, Some(press)) => self.let_go(&Press { at, ..press }, layout),
            (Motion::Up, None) => {}
        }
        self.controllers.touch(self.pointers.switches());
    }

    pub(super) fn turn_wheel(&mut self, rows: f32, layout: &Layout) {
        let rows = self.pointers.turn_wheel(rows);
        match layout.moves {
            Some(list) => self.pointers.scroll_moves(rows, list),
            None => self.overlays.scroll(rows),
        }
    }

    /// A press that ends on what it began on is a click.
    fn let_go(&mut self, press: &Press, layout: &Layout) {
        if let (None, Some(pixel)) = (press.on, layout.pixel_at(press.aim(layout))) {
            return self.tap_picture(pixel);
        }
        let Some((_, target)) = press.on.filter(|_| !press.has_dragged) else {
            return;
        };
        let was_reading = matches!(target, Target::Cell(_))
            && self.overlays.hint.is_some()
            && self.overlays.review.is_none()
            && self.ticks.wrapping_sub(press.since) >= READING_TICKS;
        let under = layout.target_at(press.aim(layout));
        if !was_reading && under.is_some_and(|(_, under)| under == target) {
            self.click(target);
        }
    }

    /// Works what follows a pointer for as long as it is down.
    fn drag(&mut self, mut press: Press, layout: &Layout) {
        let (area, target) = press.on.unwrap_or((Rect::default(), Target::Nothing));
        let across = area.share(press.at).0.clamp(0.0, 1.0);
        match target {
            Target::Timeline => self.seek(across.into()),
            Target::Knob => self.controllers.set_knob(across),
            Target::Graph(moves) => {
                self.click(Target::Turn((across * moves as f32).round() as usize));
            }
            Target::Row(_) | Target::Listing => {
                self.overlays.scroll(press.drag_lines((0.0, area.height)));
            }
            _ if let Some(list) = layout.moves.filter(|it| it.area.contains(press.from)) => {
                self.pointers
                    .scroll_moves(press.drag_lines(list.pitch), list);
            }
            _ => {}
        }
        self.pointers.presses.push(press);
    }

    fn select(&mut self, target: Target) {
        match target {
            Target::Row(row) | Target::Step(row, _)
                if let Some(menu) = self.overlays.menu_mut() =>
            {
                menu.select(row);
            }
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
            Target::Step(_, direction) if self.overlays.menu().is_some() => {
                self.select(target);
                self.steer(direction);
            }
            Target::CloseUp => self.framing.toggle_close_up(),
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
