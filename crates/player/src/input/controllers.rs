//! What the players hold: up to four pads and two sets of keys, as the four hand controls.

use std::collections::BTreeSet;

use astrocade::Switches;
use serde::{Deserialize, Serialize};

use super::bindings::Bindings;
use super::{Axis, Button, Command, Control, Key, KeyBindings, PadBindings, PadEvent, Part};

pub const SOCKETS: usize = 4;
/// How far a knob turns in a frame, at most: end to end in a second and a half.
const KNOB_SPEED: f32 = 256.0 / 90.0;
const KNOB_MIDDLE: f32 = 128.0;
/// A direction that is held in an overlay repeats after so many ticks, and then every so many.
const REPEAT_DELAY: u32 = 24;
const REPEAT_INTERVAL: u32 = 6;
/// What the shoulder buttons do on a pad that is [shifted](Controllers::is_shifted).
const SHIFTED: [(Button, Command); 2] = [
    (Button::LeftTrigger, Command::Rewind),
    (Button::RightTrigger, Command::FastForward),
];

/// What each key and button does.
#[derive(Default)]
pub struct Mapping {
    pub keys: KeyBindings,
    pub pad: PadBindings,
    /// How far a stick must lean before it counts, from 0 to 1.
    pub dead_zone: f32,
}

/// What one player did with a hand control during a frame.
#[derive(Clone, Copy)]
pub struct HandInput {
    /// What was pressed since the last frame, even if it has been let go again.
    pub pressed: Switches,
    pub held: Switches,
    /// None if nobody has this hand control.
    pub knob: Option<u8>,
}

#[derive(Default, Serialize, Deserialize)]
struct Pad {
    id: usize,
    buttons: BTreeSet<Button>,
    stick: [f32; 2],
    /// Where the stick counts as pointing.
    leaning: Switches,
    /// A D-pad that reports as two axes.
    hat: [f32; 2],
    twist: f32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Controllers {
    #[serde(skip)]
    pub mapping: Mapping,
    pads: [Option<Pad>; SOCKETS],
    keys: BTreeSet<Key>,
    pressed: [Switches; SOCKETS],
    /// Switches that were pressed for a menu. The console does not see them until they are let go.
    withheld: [Switches; SOCKETS],
    ticks_withheld: u32,
    knobs: [Option<f32>; SOCKETS],
    /// What is held on the screen's own hand control, which is in the first socket.
    touched: Switches,
    /// A key or button that may be the first of two. It acts when it is let go, if no other came.
    #[serde(skip)]
    pub lone: Option<Control>,
}

impl Controllers {
    pub fn new(mapping: Mapping) -> Self {
        Self {
            mapping,
            ..Self::default()
        }
    }

    pub fn has_pad(&self) -> bool {
        self.pads.iter().any(Option::is_some)
    }

    pub fn has_pad_in(&self, socket: usize) -> bool {
        self.pads[socket].is_some()
    }

    /// Whether a pad's button for the keypad is held. That gives a pad with no sticks what they do:
    /// left and right turn the knob, and the shoulder buttons rewind and run ahead.
    pub fn is_shifted(&self, socket: usize) -> bool {
        let is_shifted = |pad: &Pad| {
            active(&self.mapping.pad.commands, &pad.buttons).any(|it| it == Command::Keypad)
        };
        self.pads[socket].as_ref().is_some_and(is_shifted)
    }

    /// Whether Ctrl, Alt or Cmd is held for what the user has bound it to.
    pub fn holds_modifier(&self) -> bool {
        let is_bound = |key: Key| self.mapping.keys.part_of(key).is_some();
        (self.keys.iter()).any(|&key| key.makes_shortcuts() && is_bound(key))
    }

    /// The socket of a pad. A new one gets the first that is free.
    pub fn socket_of(&mut self, id: usize) -> Option<usize> {
        let known = self
            .pads
            .iter()
            .position(|pad| pad.as_ref().is_some_and(|pad| pad.id == id));
        known.or_else(|| {
            let free = self.pads.iter().position(Option::is_none)?;
            self.pads[free] = Some(Pad {
                id,
                ..Pad::default()
            });
            Some(free)
        })
    }

    /// Notes what the pad in a socket did, and returns the switches that this closed.
    pub fn move_pad(&mut self, socket: usize, event: &PadEvent) -> Switches {
        let (before, was_shifted) = (self.held(socket), self.is_shifted(socket));
        let Some(pad) = &mut self.pads[socket] else {
            return Switches::empty();
        };
        match *event {
            PadEvent::Disconnected => self.pads[socket] = None,
            PadEvent::Button(button, true) => drop(pad.buttons.insert(button)),
            PadEvent::Button(button, false) => drop(pad.buttons.remove(&button)),
            PadEvent::Axis(axis, value) => {
                pad.move_axis(axis, value, self.mapping.dead_zone);
            }
            PadEvent::Connected(_) => {}
        }
        if was_shifted {
            if !self.closed_on_pad(socket).is_empty() {
                self.lone = None;
            }
            // What is still held when the shift is let go was not meant for the console.
            self.withheld[socket] = self.held(socket) - before;
            return Switches::empty();
        }
        self.note_change(socket, before)
    }

    /// Notes a key, and returns the switches that it closed on any hand control.
    pub fn move_key(&mut self, key: Key, is_down: bool) -> Switches {
        let before = [0, 1].map(|socket| self.held(socket));
        if is_down {
            self.keys.insert(key);
        } else {
            self.keys.remove(&key);
        }
        self.note_change(0, before[0]) | self.note_change(1, before[1])
    }

    /// Notes what is held on the screen's hand control, and returns the switches that this closed.
    pub fn touch(&mut self, held: Switches) -> Switches {
        let before = self.held(0);
        self.touched = held;
        self.note_change(0, before)
    }

    /// Closes switches and lets them go again.
    pub fn tap(&mut self, socket: usize, switches: Switches) {
        self.pressed[socket] |= switches;
    }

    /// How far the first knob is turned clockwise, from 0 to 1.
    pub fn knob(&self) -> f32 {
        1.0 - self.knobs[0].unwrap_or(KNOB_MIDDLE) / 255.0
    }

    pub fn set_knob(&mut self, turn: f32) {
        self.knobs[0] = Some(255.0 * (1.0 - turn.clamp(0.0, 1.0)));
    }

    pub fn touched(&self) -> Switches {
        self.touched
    }

    fn note_change(&mut self, socket: usize, before: Switches) -> Switches {
        let held = self.held(socket);
        self.pressed[socket] |= held - before;
        self.withheld[socket] &= held;
        held - before
    }

    /// Lets go of everything. The knobs stay where they are.
    pub fn release_all(&mut self) {
        for pad in self.pads.iter_mut().flatten() {
            *pad = Pad {
                id: pad.id,
                ..Pad::default()
            };
        }
        self.keys.clear();
        self.lone = None;
        (self.pressed, self.withheld, self.touched) = Default::default();
    }

    /// Keeps what is now held from the console, because an overlay has used it.
    pub fn withhold(&mut self) {
        self.withheld = std::array::from_fn(|socket| self.held(socket));
        (self.pressed, self.ticks_withheld) = Default::default();
    }

    /// Call at each tick: the direction that is held for an overlay, when it is due to repeat.
    pub fn repeat(&mut self) -> Option<Switches> {
        self.ticks_withheld = self.ticks_withheld.wrapping_add(1);
        let held = self.withheld.into_iter().collect::<Switches>() - Switches::TRIGGER;
        let is_due = self.ticks_withheld >= REPEAT_DELAY
            && self.ticks_withheld.is_multiple_of(REPEAT_INTERVAL);
        (is_due && !held.is_empty()).then_some(held)
    }

    pub fn is_holding(&self, command: Command) -> bool {
        let on_pad = |pad: &Pad| {
            active(&self.mapping.pad.commands, &pad.buttons).any(|held| held == command)
        };
        let is_shifted_to = |(socket, pad): (usize, &Option<Pad>)| {
            let mut buttons = pad.iter().flat_map(|pad| &pad.buttons);
            self.is_shifted(socket) && buttons.any(|&it| SHIFTED.contains(&(it, command)))
        };
        active(&self.mapping.keys.commands, &self.keys).any(|held| held == command)
            || self.pads.iter().enumerate().any(is_shifted_to)
            || self.pads.iter().flatten().any(on_pad)
    }

    /// Call once a frame.
    pub fn take_hands(&mut self) -> [HandInput; SOCKETS] {
        std::array::from_fn(|socket| {
            let pad = self.pads[socket].as_ref();
            let parts = self.parts_by_keys(socket).chain(self.parts_by_pad(socket));
            let mut turn = parts.map(Part::turn).sum::<f32>() + pad.map_or(0.0, |pad| pad.twist);
            if self.is_shifted(socket) {
                let way = |switch| f32::from(self.closed_on_pad(socket).contains(switch));
                turn += way(Switches::RIGHT) - way(Switches::LEFT);
            }
            if pad.is_some() || socket < self.mapping.keys.hands().len() {
                // The knob reads less as it turns clockwise.
                let knob = self.knobs[socket].unwrap_or(KNOB_MIDDLE) - turn * KNOB_SPEED;
                self.knobs[socket] = Some(knob.clamp(0.0, 255.0));
            }
            HandInput {
                pressed: std::mem::take(&mut self.pressed[socket]),
                held: self.held(socket) - self.withheld[socket],
                knob: self.knobs[socket].map(|knob| knob.round() as u8),
            }
        })
    }

    fn parts_by_keys(&self, socket: usize) -> impl Iterator<Item = Part> {
        let keys = self.mapping.keys.hands().into_iter().skip(socket).take(1);
        keys.flat_map(|bindings| active(bindings, &self.keys))
    }

    fn parts_by_pad(&self, socket: usize) -> impl Iterator<Item = Part> {
        (self.pads[socket].iter()).flat_map(|pad| active(&self.mapping.pad.hand, &pad.buttons))
    }

    fn closed_on_pad(&self, socket: usize) -> Switches {
        let by_axes = self.pads[socket]
            .iter()
            .map(|pad| pad.leaning | direction(pad.hat, 0.5));
        let by_buttons = self.parts_by_pad(socket).map(Part::switch);
        by_buttons.chain(by_axes).collect()
    }

    fn held(&self, socket: usize) -> Switches {
        let mut held: Switches = self
            .parts_by_keys(socket)
            .map(Part::switch)
            .chain((!self.is_shifted(socket)).then(|| self.closed_on_pad(socket)))
            .chain((socket == 0).then_some(self.touched))
            .collect();
        // No real stick points both ways.
        for opposites in [
            Switches::UP | Switches::DOWN,
            Switches::LEFT | Switches::RIGHT,
        ] {
            if held.contains(opposites) {
                held -= opposites;
            }
        }
        held
    }
}

fn active<'a, Target: Copy, Input: Ord>(
    bindings: &'a Bindings<Target, Input>,
    down: &'a BTreeSet<Input>,
) -> impl Iterator<Item = Target> + 'a {
    let is_down = |inputs: &[Input]| inputs.iter().any(|input| down.contains(input));
    bindings
        .iter()
        .filter(move |(_, inputs)| is_down(inputs))
        .map(|(&target, _)| target)
}

/// The switches of the axes that reach beyond a threshold; y is upward.
pub fn direction([x, y]: [f32; 2], threshold: f32) -> Switches {
    let reaches = [
        (y, Switches::UP),
        (-y, Switches::DOWN),
        (-x, Switches::LEFT),
        (x, Switches::RIGHT),
    ];
    reaches
        .into_iter()
        .filter(|&(reach, _)| reach > threshold)
        .map(|(_, switch)| switch)
        .collect()
}

impl Pad {
    fn move_axis(&mut self, axis: Axis, value: f32, dead_zone: f32) {
        match axis {
            Axis::LeftStickX => self.stick[0] = value,
            Axis::LeftStickY => self.stick[1] = value,
            Axis::DPadX => self.hat[0] = value,
            Axis::DPadY => self.hat[1] = value,
            // The knob needs a finer touch than a switch does.
            Axis::RightStickX if value.abs() > dead_zone / 2.0 => self.twist = value * value.abs(),
            Axis::RightStickX => self.twist = 0.0,
        }
        // A switch closes within 55 degrees of its own direction, which favours the four straight
        // ones. It opens later than it closes, so that a stick on the border does not chatter.
        let lean = self.stick[0].hypot(self.stick[1]);
        let beyond = |share: f32| {
            if lean > share * dead_zone {
                direction(self.stick, share * 0.57 * lean)
            } else {
                Switches::empty()
            }
        };
        self.leaning = beyond(1.0) | (beyond(0.75) & self.leaning);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Rig(Controllers);

    impl Rig {
        fn new() -> Self {
            Self(Controllers::new(crate::Settings::default().mapping()))
        }

        fn pad(&mut self, id: usize, event: &PadEvent) -> Switches {
            let socket = self.0.socket_of(id).unwrap();
            self.0.move_pad(socket, event)
        }

        fn grips(&mut self) -> [HandInput; 4] {
            self.0.take_hands()
        }
    }

    #[test]
    fn a_stick_has_a_dead_zone_and_does_not_chatter_at_its_edge() {
        let mut rig = Rig::new();
        let closed = [0.2, 0.44, 0.46, 0.43, 0.47, 0.1, 0.9]
            .map(|x| rig.pad(0, &PadEvent::Axis(Axis::LeftStickX, x)).bits());
        assert_eq!(closed, [0, 0, 8, 0, 0, 0, 8]);
        assert_eq!(
            rig.pad(0, &PadEvent::Axis(Axis::LeftStickY, 0.4)),
            Switches::empty()
        );
        assert_eq!(
            rig.pad(0, &PadEvent::Axis(Axis::LeftStickY, 0.8)),
            Switches::UP
        );
    }

    #[test]
    fn a_dpad_may_report_as_axes() {
        let mut rig = Rig::new();
        rig.pad(0, &PadEvent::Axis(Axis::DPadX, -1.0));
        rig.pad(0, &PadEvent::Axis(Axis::DPadY, -1.0));
        assert_eq!(rig.grips()[0].held, Switches::LEFT | Switches::DOWN);
    }

    #[test]
    fn a_tap_between_two_frames_is_still_reported() {
        let mut rig = Rig::new();
        rig.pad(0, &PadEvent::Button(Button::RightTrigger, true));
        rig.pad(0, &PadEvent::Button(Button::RightTrigger, false));
        let grip = rig.grips()[0];
        assert_eq!(
            (grip.pressed, grip.held),
            (Switches::TRIGGER, Switches::empty())
        );
        assert_eq!(rig.grips()[0].pressed, Switches::empty());
    }

    #[test]
    fn a_pulled_pad_lets_go_and_frees_its_socket_while_the_others_keep_theirs() {
        let mut rig = Rig::new();
        for id in 10..14 {
            rig.pad(id, &PadEvent::Button(Button::DPadUp, true));
        }
        assert_eq!(rig.0.socket_of(14), None);
        rig.pad(11, &PadEvent::Disconnected);
        assert_eq!(rig.grips().map(|grip| grip.held.bits()), [1, 0, 1, 1]);
        assert_eq!(
            (rig.0.socket_of(12), rig.0.socket_of(14)),
            (Some(2), Some(1))
        );
    }

    #[test]
    fn the_knob_stays_where_it_was_turned() {
        let mut rig = Rig::new();
        rig.pad(0, &PadEvent::Axis(Axis::RightStickX, 1.0));
        let turned = (0..10).map(|_| rig.grips()[0].knob).last().unwrap();
        assert_eq!(turned, Some(100));
        rig.0.release_all();
        assert_eq!(
            rig.grips().map(|grip| grip.knob),
            [turned, Some(128), None, None]
        );
    }

    #[test]
    fn two_people_share_the_keyboard() {
        let mut rig = Rig::new();
        for key in ["ArrowLeft", "Space", "KeyW", "KeyF"] {
            rig.0.move_key(Key::named(key).unwrap(), true);
        }
        assert_eq!(rig.grips().map(|grip| grip.held.bits()), [0x14, 0x11, 0, 0]);
        rig.0.release_all();
        assert_eq!(rig.grips().map(|grip| grip.held.bits()), [0; 4]);
    }
}
