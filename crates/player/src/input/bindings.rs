//! Which keys and buttons do what.

use std::collections::BTreeMap;

use astrocade::Switches;
use serde::{Deserialize, Serialize};

use super::{Button, Command, Key};

/// The keys or buttons of each thing that can be bound.
pub type Bindings<Target, Input> = BTreeMap<Target, Vec<Input>>;

/// A part of a hand control. The names are those of the settings file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    Up,
    Down,
    Left,
    Right,
    Trigger,
    KnobLeft,
    KnobRight,
}

impl Part {
    pub fn switch(self) -> Switches {
        match self {
            Self::Up => Switches::UP,
            Self::Down => Switches::DOWN,
            Self::Left => Switches::LEFT,
            Self::Right => Switches::RIGHT,
            Self::Trigger => Switches::TRIGGER,
            Self::KnobLeft | Self::KnobRight => Switches::empty(),
        }
    }

    pub fn turn(self) -> f32 {
        match self {
            Self::KnobLeft => -1.0,
            Self::KnobRight => 1.0,
            _ => 0.0,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Up => "Up",
            Self::Down => "Down",
            Self::Left => "Left",
            Self::Right => "Right",
            Self::Trigger => "Trigger",
            Self::KnobLeft => "Knob left",
            Self::KnobRight => "Knob right",
        }
    }
}

/// Anything that a key or a button can be given to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A part of the hand control in a socket. Pads share the first socket's bindings.
    Hand(usize, Part),
    Command(Command),
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl Action {
    pub fn label(self) -> String {
        match self {
            Self::Hand(0, part) => part.label().to_owned(),
            Self::Hand(_, part) => format!("Second player: {}", part.label().to_lowercase()),
            Self::Command(command) => command.label().to_owned(),
        }
    }
}

/// A key or a pad's button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Key(Key),
    Button(Button),
}

impl Control {
    /// What it is called.
    pub fn legend(self) -> &'static str {
        match self {
            Self::Key(key) => key.legend(),
            Self::Button(button) => legend(button),
        }
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct KeyBindings {
    hand_1: Bindings<Part, Key>,
    hand_2: Bindings<Part, Key>,
    pub commands: Bindings<Command, Key>,
}

impl KeyBindings {
    /// By socket.
    pub fn hands(&self) -> [&Bindings<Part, Key>; 2] {
        [&self.hand_1, &self.hand_2]
    }

    /// The socket and the part that a key works.
    pub fn part_of(&self, key: Key) -> Option<(usize, Part)> {
        (0..)
            .zip(self.hands())
            .find_map(|(socket, keys)| Some((socket, bound_to(keys, key)?)))
    }

    pub fn action_of(&self, key: Key) -> Option<Action> {
        let hand = self.part_of(key).map(|(at, part)| Action::Hand(at, part));
        bound_to(&self.commands, key).map(Action::from).or(hand)
    }

    /// What is printed on the keys that do an action.
    pub fn legends(&self, action: Action) -> Vec<&'static str> {
        let keys = match action {
            Action::Hand(socket, part) => self.hands()[socket].get(&part),
            Action::Command(command) => self.commands.get(&command),
        };
        let mut legends: Vec<_> = keys.into_iter().flatten().map(|key| key.legend()).collect();
        legends.dedup();
        legends
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PadBindings {
    pub hand: Bindings<Part, Button>,
    pub commands: Bindings<Command, Button>,
}

impl PadBindings {
    pub fn action_of(&self, button: Button) -> Option<Action> {
        let hand = bound_to(&self.hand, button).map(|part| Action::Hand(0, part));
        bound_to(&self.commands, button).map(Action::from).or(hand)
    }

    /// What the buttons that do an action are called.
    pub fn legends(&self, action: Action) -> Vec<&'static str> {
        let buttons = match action {
            Action::Hand(0, part) => self.hand.get(&part),
            Action::Hand(..) => None,
            Action::Command(command) => self.commands.get(&command),
        };
        buttons.into_iter().flatten().copied().map(legend).collect()
    }
}

/// Makers letter the face buttons differently, so they go by their places.
fn legend(button: Button) -> &'static str {
    match button {
        Button::South => "Bottom button",
        Button::East => "Right button",
        Button::North => "Top button",
        Button::West => "Left button",
        Button::C => "C",
        Button::Z => "Z",
        Button::LeftTrigger => "L1",
        Button::LeftTrigger2 => "L2",
        Button::RightTrigger => "R1",
        Button::RightTrigger2 => "R2",
        Button::Select => "Select",
        Button::Start => "Start",
        Button::Mode => "Home",
        Button::LeftThumb => "Press left stick",
        Button::RightThumb => "Press right stick",
        Button::DPadUp => "D-pad ↑",
        Button::DPadDown => "D-pad ↓",
        Button::DPadLeft => "D-pad ←",
        Button::DPadRight => "D-pad →",
        Button::Unknown => "?",
    }
}

/// What a key or button is bound to.
pub fn bound_to<Target: Copy, Input: Copy + PartialEq>(
    bindings: &Bindings<Target, Input>,
    input: Input,
) -> Option<Target> {
    bindings
        .iter()
        .find(|(_, inputs)| inputs.contains(&input))
        .map(|(&target, _)| target)
}
