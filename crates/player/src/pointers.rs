//! Works out what the mouse and fingers mean, from where things were drawn.

use astrocade::Switches;
use othello::Move;

use crate::action::{Action, Errand, Keying, Navigation};
use crate::controllers::direction;
use crate::event::{Motion, Pointer};
use crate::scene::Target;
use crate::view::{Layout, Point, Rect};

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
    pub fn handle(
        &mut self,
        pointer: Pointer,
        motion: Motion,
        at: Point,
        layout: &Layout,
    ) -> Option<Action> {
        self.mouse = (pointer == Pointer::Mouse).then_some(at);
        let under = layout.target_at(at);
        let index = self
            .presses
            .iter()
            .position(|press| press.pointer == pointer);
        match (motion, index) {
            (Motion::Down, _) => {
                self.presses.retain(|press| press.pointer != pointer);
                self.presses.push(Press {
                    pointer,
                    on: under,
                    at,
                    anchor: at.1,
                    has_dragged: false,
                });
                let (area, target) = under?;
                dragged(target, area.share(at)).or_else(|| pointed(target, false))
            }
            (Motion::Move, Some(index)) => self.presses[index].move_to(at),
            (Motion::Move, None) => pointed(under?.1, false),
            (Motion::Up, _) => {
                let press = self.presses.remove(index?);
                let target = press.on?.1;
                let is_click = !press.has_dragged && under?.1 == target;
                is_click.then(|| clicked(target))?
            }
        }
    }

    pub fn turn_wheel(&mut self, rows: f32) -> Action {
        self.wheel += rows;
        let whole = self.wheel.trunc();
        self.wheel -= whole;
        Navigation::Scroll(whole as i32).into()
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

    /// What is held on the screen's hand control.
    pub fn switches(&self) -> Switches {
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

    /// Where the screen's knob is being turned to, from 0 to 1.
    pub fn knob(&self) -> Option<f32> {
        self.presses.iter().find_map(|press| match press.on? {
            (area, Target::Knob) => Some(area.share(press.at).0),
            _ => None,
        })
    }

    /// The console's pixel that the light pen is on.
    pub fn pen(&self, layout: &Layout) -> Option<(u8, u8)> {
        let press = self.presses.iter().find(|press| press.on.is_none())?;
        layout.pixel_at(press.at)
    }
}

impl Press {
    fn move_to(&mut self, at: Point) -> Option<Action> {
        self.at = at;
        let (area, target) = self.on?;
        if !matches!(target, Target::Row(_)) {
            return dragged(target, area.share(at));
        }
        let rows = ((self.anchor - at.1) / area.height).trunc();
        self.anchor -= rows * area.height;
        self.has_dragged |= rows != 0.0;
        Some(Navigation::Scroll(rows as i32).into())
    }
}

/// What follows the pointer for as long as it is down.
fn dragged(target: Target, (across, _): Point) -> Option<Action> {
    let across = across.clamp(0.0, 1.0);
    match target {
        Target::Timeline => Some(Action::Seek(across)),
        Target::Graph(moves) => {
            Some(Navigation::Turn((across * moves as f32).round() as usize).into())
        }
        _ => None,
    }
}

/// What is selected by pointing at it.
fn pointed(target: Target, is_pressed: bool) -> Option<Action> {
    match target {
        Target::Row(row) => Some(Navigation::Row(row, is_pressed).into()),
        Target::Keypad(spot) => Some(Navigation::Spot(spot, is_pressed).into()),
        _ => None,
    }
}

fn clicked(target: Target) -> Option<Action> {
    Some(match target {
        Target::Do(command) => Action::Do(command),
        Target::Square(square) => Action::Play(Move::Place(square)),
        Target::Players(players) => Keying::Answer(players).into(),
        Target::Scroll(rows) => Navigation::Scroll(rows).into(),
        Target::Turn(moves) => Navigation::Turn(moves).into(),
        Target::Back => Navigation::Back.into(),
        Target::Cancel => Errand::Cancel.into(),
        Target::Message => Action::Dismiss,
        _ => return pointed(target, true),
    })
}
