//! Gamepads, through gilrs, with what it gets wrong put right.

use std::collections::HashMap;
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
const FIRST_JOYSTICK_BUTTON: u32 = 0x120;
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
            tell("no gamepad found; the arrow keys with Ctrl or Space are joystick 1");
        }
    }
}

impl Pad {
    fn follow(&mut self, device: &Gamepad, event: EventType, report: &mut dyn FnMut(PadEvent)) {
        use Button::{DPadDown, DPadLeft, DPadRight, DPadUp};
        // Only an axis has a dead zone.
        let is_axis = |code| device.deadzone(code).is_some();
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
                    Button::Unknown if device.mapping_source() == MappingSource::SdlMappings => {}
                    Button::Unknown => self.press(unlisted(code.into_u32()), is_down, report),
                    _ => self.press(button, is_down, report),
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

/// A name for a button that has none. All but Select and Start are triggers by default.
fn unlisted(code: u32) -> Button {
    let number = (code & 0xFFFF).wrapping_sub(FIRST_JOYSTICK_BUTTON);
    *UNLISTED_BUTTONS.get(number as usize).unwrap_or(&Button::C)
}
