//! Gamepads, through gilrs, with what it gets wrong put right.

use std::collections::HashMap;
use std::env::consts::OS;
use std::time::{Duration, Instant};

use gilrs::{Axis, Button, EventType, Gamepad, Gilrs, GilrsBuilder, MappingSource};
use player::PadEvent;

use super::pad_quirks::Quirk;
use crate::commands::tell;

/// macOS and Windows announce the pads that are already there a moment after they are asked.
const ANNOUNCING_TIME: Duration = Duration::from_secs(2);
/// A stick at rest trembles by less than this.
const TREMOR: f32 = 0.1;
/// Linux numbers a joystick's buttons from here.
const FIRST_LINUX_BUTTON: u32 = 0x1_0120;
/// macOS gives HID's page and usage, and that of the first button is 9 and 1.
const FIRST_MACOS_BUTTON: u32 = 0x9_0001;
/// The buttons of a pad that SDL's list lacks, in the order that most plain USB pads have them.
const UNLISTED_BUTTONS: [Button; 10] = [
    Button::South,
    Button::East,
    Button::West,
    Button::North,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::LeftTrigger2,
    Button::RightTrigger2,
    Button::Select,
    Button::Start,
];

pub struct Gamepads {
    gilrs: Option<Gilrs>,
    pads: HashMap<usize, Pad>,
    /// When to say that there is no pad, unless one has come.
    give_up: Option<Instant>,
}

/// Where a pad's parts were last reported to be.
#[derive(Default)]
struct Pad {
    quirk: Quirk,
    buttons: HashMap<Button, bool>,
    axes: HashMap<Axis, f32>,
}

impl Gamepads {
    pub fn open() -> Self {
        // The default filters take an axis that stands for two buttons for one, and drop its low end.
        let builder = GilrsBuilder::new()
            .with_default_filters(false)
            .with_force_feedback(false);
        let mut gilrs = builder.build().ok();
        if let Some(gilrs) = &mut gilrs {
            let present: Vec<_> = gilrs.gamepads().map(|(id, _)| id).collect();
            for id in present {
                gilrs.insert_event(gilrs::Event::new(id, EventType::Connected));
            }
        }
        Self {
            gilrs,
            pads: HashMap::new(),
            give_up: Some(Instant::now() + ANNOUNCING_TIME),
        }
    }

    /// Reports what each pad has done since the last call. A D-pad is always four buttons.
    pub fn poll(&mut self, mut report: impl FnMut(usize, PadEvent)) {
        while let Some(gilrs) = &mut self.gilrs
            && let Some(gilrs::Event { id, event, .. }) = gilrs.next_event()
        {
            self.give_up = None;
            let (device, id) = (gilrs.gamepad(id), usize::from(id));
            if event == EventType::Disconnected {
                self.pads.remove(&id);
                report(id, PadEvent::Disconnected);
                continue;
            }
            let pad = self.pads.entry(id).or_insert_with(|| {
                report(id, PadEvent::Connected(device.name().to_owned()));
                Pad {
                    quirk: Quirk::of(device.uuid()),
                    ..Pad::default()
                }
            });
            pad.follow(&device, event, &mut |event| report(id, event));
        }
        if self.give_up.take_if(|at| *at <= Instant::now()).is_some() {
            tell("no gamepad found; the arrow keys and Space are joystick 1");
        }
    }
}

impl Pad {
    fn follow(&mut self, device: &Gamepad, event: EventType, report: &mut dyn FnMut(PadEvent)) {
        use Button::{DPadDown, DPadLeft, DPadRight, DPadUp};
        // Only SDL's list makes buttons of an axis. On its pads only an axis has a dead zone, while
        // on Windows every part of an Xbox pad has one.
        let is_listed = device.mapping_source() == MappingSource::SdlMappings;
        let is_axis = |code| is_listed && device.deadzone(code).is_some();
        match event {
            // SDL's list gives each half of such an axis a direction, the low one always to left
            // or up. gilrs keeps one of the two names, and gives the whole travel as 0 to 1.
            EventType::ButtonChanged(DPadLeft | DPadRight, value, code) if is_axis(code) => {
                self.lean(Axis::DPadX, 2.0 * value - 1.0, report);
            }
            EventType::ButtonChanged(DPadUp | DPadDown, value, code) if is_axis(code) => {
                self.lean(Axis::DPadY, 1.0 - 2.0 * value, report);
            }
            EventType::ButtonPressed(button, code) | EventType::ButtonReleased(button, code) => {
                let is_down = matches!(event, EventType::ButtonPressed(..));
                match button {
                    DPadLeft | DPadRight | DPadUp | DPadDown if is_axis(code) => {}
                    Button::Unknown if is_listed => {}
                    _ if is_listed => self.press(button, is_down, report),
                    _ => self.press(unlisted(OS, button, code.into_u32()), is_down, report),
                }
            }
            EventType::AxisChanged(axis, value, _) => self.lean(axis, value, report),
            _ => {}
        }
    }

    /// The player's buttons have gilrs's names.
    fn press(&mut self, button: Button, is_down: bool, report: &mut dyn FnMut(PadEvent)) {
        if self.buttons.insert(button, is_down).unwrap_or(false) != is_down
            && let Ok(button) = serde_json::to_value(button).and_then(serde_json::from_value)
        {
            report(PadEvent::Button(button, is_down));
        }
    }

    fn lean(&mut self, axis: Axis, value: f32, report: &mut dyn FnMut(PadEvent)) {
        let (value, [up, down, left, right]) = (self.quirk.value(axis, value), self.quirk.hat());
        let (low, high) = match axis {
            Axis::DPadX => (left, right),
            Axis::DPadY => (down, up),
            _ => {
                let ours = match axis {
                    Axis::LeftStickX => player::Axis::LeftStickX,
                    Axis::LeftStickY => player::Axis::LeftStickY,
                    Axis::RightStickX => player::Axis::RightStickX,
                    _ => return,
                };
                let value = if value.abs() < TREMOR { 0.0 } else { value };
                if (self.axes.insert(axis, value).unwrap_or(0.0) - value).abs() > 0.0 {
                    report(PadEvent::Axis(ours, value));
                }
                return;
            }
        };
        self.press(low, value < -0.5, report);
        self.press(high, value > 0.5, report);
    }
}

/// What a button is called on a pad that SDL's list lacks, given what gilrs calls it. On Linux gilrs
/// has no name for a joystick's buttons, and on macOS it names them as if it were an Xbox pad.
fn unlisted(system: &str, name: Button, code: u32) -> Button {
    let first = match system {
        "linux" => Some(FIRST_LINUX_BUTTON),
        "macos" => Some(FIRST_MACOS_BUTTON),
        _ => None,
    };
    let number = first.and_then(|first| code.checked_sub(first));
    match (
        number.and_then(|it| UNLISTED_BUTTONS.get(it as usize)),
        name,
    ) {
        (Some(&button), _) | (None, button) if button != Button::Unknown => button,
        // It is a trigger by default.
        _ => Button::C,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names and codes are those of gilrs-core 0.6.8.
    #[test]
    fn an_unlisted_pads_ninth_and_tenth_buttons_are_select_and_start_on_every_system() {
        use Button::{C, LeftTrigger2, RightTrigger2, Select, South, Start, Unknown};
        for (system, name, code, ours) in [
            ("linux", Unknown, 0x1_0128, Select),
            ("linux", Unknown, 0x1_0129, Start),
            ("linux", South, 0x1_0130, South),
            ("linux", Unknown, 0x1_012A, C),
            ("macos", LeftTrigger2, 0x9_0009, Select),
            ("macos", RightTrigger2, 0x9_000A, Start),
            ("windows", Select, 8, Select),
            ("windows", Start, 9, Start),
        ] {
            assert_eq!(unlisted(system, name, code), ours, "{system} {code:x}");
        }
    }
}
