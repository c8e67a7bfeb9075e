//! Gamepads, through gilrs.

use gilrs::{EventType, Gilrs};

use crate::commands::tell;
use crate::play::{App, Event, PadEvent};

pub struct Gamepads(Option<Gilrs>);

impl Gamepads {
    /// Connects the pads that are there already, or says that there is none.
    pub fn open(app: &mut App) -> Self {
        let gilrs = Gilrs::new().ok();
        let mut pads = gilrs.iter().flat_map(Gilrs::gamepads).peekable();
        if pads.peek().is_none() {
            tell("no gamepad found; the arrow keys with Ctrl or Space are joystick 1");
        }
        for (id, pad) in pads {
            app.handle(Event::Pad(
                id.into(),
                PadEvent::Connected(pad.name().to_owned()),
            ));
        }
        Self(gilrs)
    }

    /// Passes on what has happened since the last call.
    pub fn poll(&mut self, app: &mut App) {
        let Some(gilrs) = &mut self.0 else { return };
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            let event = match event {
                EventType::Connected => PadEvent::Connected(gilrs.gamepad(id).name().to_owned()),
                EventType::Disconnected => PadEvent::Disconnected,
                EventType::ButtonPressed(button, _) => PadEvent::Button(button, true),
                EventType::ButtonReleased(button, _) => PadEvent::Button(button, false),
                EventType::AxisChanged(axis, value, _) => PadEvent::Axis(axis, value),
                _ => continue,
            };
            app.handle(Event::Pad(id.into(), event));
        }
    }
}
